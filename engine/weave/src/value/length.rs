//! Lengths, with `calc()`, `min()`, `max()` and `clamp()`.

use super::number;
use crate::MOST_NESTING;
use crate::property::Lengths;

/// A length, whose size depends on the screen and perhaps on the element's parent.
#[derive(Clone, Debug, PartialEq)]
pub struct Length {
    formula: Formula,
    may_be_negative: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Formula {
    Amount(f32, Unit),
    Sum(Vec<Formula>),
    Scaled(f32, Box<Formula>),
    Least(Vec<Formula>),
    Greatest(Vec<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Unit {
    Overlay,
    Pixels,
    ViewWidth,
    ViewHeight,
    Percent,
}

const UNITS: [(&str, Unit); 4] =
    [("px", Unit::Pixels), ("vw", Unit::ViewWidth), ("vh", Unit::ViewHeight), ("%", Unit::Percent)];

/// A part of a calculation. Plain numbers are worked out as they are read.
enum Operand {
    Number(f32),
    Length(Formula),
}

impl Length {
    pub(crate) fn parse(text: &str, allowed: Lengths) -> Option<Self> {
        if text.contains('%') && !allowed.percent {
            return None;
        }
        let formula = if text.ends_with(')') {
            let mut reader = Calculation { rest: text, depth: 0 };
            let name = reader.name();
            match reader.function(name).filter(|_| !name.is_empty() && reader.rest.is_empty())? {
                Operand::Length(formula) => formula,
                Operand::Number(0.0) => Formula::Amount(0.0, Unit::Overlay),
                Operand::Number(_) => return None,
            }
        } else {
            let with_unit =
                UNITS.iter().find_map(|&(suffix, unit)| Some((text.strip_suffix(suffix)?, unit)));
            let (digits, unit) = with_unit.unwrap_or((text, Unit::Overlay));
            let amount =
                number(digits.trim_end()).filter(|amount| allowed.negative || *amount >= 0.0);
            Formula::Amount(amount?, unit)
        };
        Some(Self { formula, may_be_negative: allowed.negative })
    }

    /// Its size in overlay units, on a screen of this many logical pixels. `whole` is what 100% is.
    ///
    /// It is `None` if that is not finite, or is negative where its property does not allow that.
    pub fn resolve(&self, screen: [f32; 2], whole: f32) -> Option<f32> {
        let size = self.formula.resolve(screen, whole);
        (size.is_finite() && (self.may_be_negative || size >= 0.0)).then_some(size + 0.0)
    }
}

impl Formula {
    fn resolve(&self, screen: [f32; 2], whole: f32) -> f32 {
        let (width, height) = (screen[0], screen[1].max(1.0));
        let resolve = |part: &Self| part.resolve(screen, whole);
        match self {
            Self::Amount(amount, Unit::Overlay) => *amount,
            Self::Amount(amount, Unit::Pixels) => amount * 2.0 / height,
            Self::Amount(amount, Unit::ViewHeight) => amount / 100.0 * 2.0,
            Self::Amount(amount, Unit::ViewWidth) => amount / 100.0 * 2.0 * width / height,
            Self::Amount(amount, Unit::Percent) => amount / 100.0 * whole,
            Self::Sum(terms) => terms.iter().map(resolve).sum(),
            Self::Scaled(factor, inner) => factor * resolve(inner),
            Self::Least(choices) => choices.iter().map(resolve).fold(f32::INFINITY, f32::min),
            Self::Greatest(choices) => {
                choices.iter().map(resolve).fold(f32::NEG_INFINITY, f32::max)
            }
        }
    }
}

impl Operand {
    fn times(self, factor: f32) -> Self {
        match self {
            Self::Number(number) => Self::Number(number * factor),
            Self::Length(Formula::Scaled(own, inner)) => {
                Self::Length(Formula::Scaled(own * factor, inner))
            }
            Self::Length(formula) => Self::Length(Formula::Scaled(factor, Box::new(formula))),
        }
    }

    /// Joins operands, which must be all numbers or all lengths.
    fn join(
        operands: Vec<Self>,
        of_numbers: fn(f32, f32) -> f32,
        of_lengths: fn(Vec<Formula>) -> Formula,
    ) -> Option<Self> {
        let (mut numbers, mut lengths) = (Vec::new(), Vec::new());
        for operand in operands {
            match operand {
                Self::Number(number) => numbers.push(number),
                Self::Length(formula) => lengths.push(formula),
            }
        }
        if lengths.is_empty() {
            numbers.into_iter().reduce(of_numbers).map(Self::Number)
        } else {
            numbers.is_empty().then(|| Self::Length(of_lengths(lengths)))
        }
    }
}

/// Reads a calculation from left to right.
struct Calculation<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Calculation<'a> {
    /// Reads the brackets after a function's name. With no name, they only group.
    fn function(&mut self, name: &str) -> Option<Operand> {
        if !self.eat('(') || self.depth == MOST_NESTING {
            return None;
        }
        self.depth += 1;
        let mut arguments = vec![self.sum()?];
        while self.eat(',') {
            arguments.push(self.sum()?);
        }
        self.depth -= 1;
        if !self.eat(')') {
            return None;
        }
        let least = |arguments| Operand::join(arguments, f32::min, Formula::Least);
        let greatest = |arguments| Operand::join(arguments, f32::max, Formula::Greatest);
        match (name, arguments.len()) {
            ("" | "calc", 1) => arguments.pop(),
            ("min", _) => least(arguments),
            ("max", _) => greatest(arguments),
            ("clamp", 3) => {
                let low = arguments.remove(0);
                greatest(vec![low, least(arguments)?])
            }
            _ => None,
        }
    }

    fn sum(&mut self) -> Option<Operand> {
        let mut terms = vec![self.product()?];
        loop {
            if self.eat('+') {
                terms.push(self.product()?);
            } else if self.eat('-') {
                terms.push(self.product()?.times(-1.0));
            } else {
                return Operand::join(terms, |one, other| one + other, Formula::Sum);
            }
        }
    }

    fn product(&mut self) -> Option<Operand> {
        let mut product = self.operand()?;
        loop {
            if self.eat('*') {
                product = match (product, self.operand()?) {
                    (other, Operand::Number(factor)) | (Operand::Number(factor), other) => {
                        other.times(factor)
                    }
                    _ => return None,
                };
            } else if self.eat('/') {
                match self.operand()? {
                    Operand::Number(divisor) if divisor != 0.0 => {
                        product = product.times(1.0 / divisor)
                    }
                    _ => return None,
                }
            } else {
                return Some(product);
            }
        }
    }

    fn operand(&mut self) -> Option<Operand> {
        let sign = if !self.eat('+') && self.eat('-') { -1.0 } else { 1.0 };
        let digits = self.take_while(|character| character.is_ascii_digit() || character == '.');
        let name = self.name();
        if digits.is_empty() {
            return Some(self.function(name)?.times(sign));
        }
        let amount = sign * number(digits)?;
        let unit = match name {
            "" => return Some(Operand::Number(amount)),
            "u" => Unit::Overlay,
            _ => UNITS.iter().find(|(suffix, _)| *suffix == name)?.1,
        };
        Some(Operand::Length(Formula::Amount(amount, unit)))
    }

    /// Reads a function's name, or a unit.
    fn name(&mut self) -> &'a str {
        self.take_while(|character| character.is_ascii_alphabetic() || character == '%')
    }

    fn take_while(&mut self, is_wanted: fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|character| !is_wanted(character)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    /// Skips white space, and then this character if it is next.
    fn eat(&mut self, wanted: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }
}
