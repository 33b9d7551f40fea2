//! From text to a selector.

use super::{Combinator, Compound, Identity, PseudoClass, Selector, State};
use crate::source::{Source, split_outside_brackets, until_closed};
use crate::{Error, ErrorKind, MOST_NESTING};

impl Selector {
    /// Reads one selector, with no comma in it.
    pub(crate) fn parse(source: &Source, text: &str) -> Result<Self, Error> {
        Reader { source, rest: text, depth: 0 }.selector()
    }
}

struct Reader<'a> {
    source: &'a Source,
    rest: &'a str,
    /// How many `:not()` and the like it is inside.
    depth: usize,
}

impl<'a> Reader<'a> {
    fn selector(mut self) -> Result<Selector, Error> {
        let whole = self.rest;
        let mut compounds = vec![self.compound(None)?];
        while !self.rest.is_empty() {
            let has_space = self.rest.starts_with(char::is_whitespace);
            self.rest = self.rest.trim_start();
            let combinator = match () {
                () if self.eat('>') => Combinator::Child,
                () if self.eat('+') => Combinator::NextSibling,
                () if self.eat('~') => Combinator::LaterSibling,
                () if has_space => Combinator::Descendant,
                () => return Err(self.unexpected()),
            };
            self.rest = self.rest.trim_start();
            compounds.push(self.compound(Some(combinator))?);
        }
        if compounds.len() > MOST_NESTING {
            return Err(self.source.error(whole, ErrorKind::TooDeep));
        }
        Ok(Selector { compounds })
    }

    fn compound(&mut self, combinator: Option<Combinator>) -> Result<Compound, Error> {
        let (mut identity, mut pseudo_classes) = (Identity::default(), Vec::new());
        let length_before = self.rest.len();
        if !self.eat('*') && self.rest.starts_with(is_in_name) {
            identity.name = Some(self.name(self.rest.starts_with("sindri"))?.into());
        }
        loop {
            if self.eat('#') {
                identity.id = Some(self.name(false)?.into());
            } else if self.eat('.') {
                identity.classes.push(self.name(false)?.into());
            } else if self.eat(':') {
                pseudo_classes.push(self.pseudo_class()?);
            } else if self.rest.len() == length_before {
                return Err(self.unexpected());
            } else {
                return Ok(Compound { combinator, identity: identity.into(), pseudo_classes });
            }
        }
    }

    fn pseudo_class(&mut self) -> Result<PseudoClass, Error> {
        let (name, source) = (self.name(false)?, self.source);
        let mut argument = None;
        if self.eat('(') {
            let (inside, rest) = until_closed(self.rest, ['(', ')'])
                .ok_or_else(|| source.error(name, ErrorKind::UnexpectedInSelector('(')))?;
            (argument, self.rest) = (Some(inside), rest);
        }
        let nth = |text, is_from_end| match position(text) {
            Some([step, first]) => Ok(PseudoClass::Nth { step, first, is_from_end }),
            None => Err(source.error(text, ErrorKind::BadPosition)),
        };
        Ok(match (name, argument) {
            ("hover", None) => PseudoClass::State(State::Hover),
            ("active" | "pressed", None) => PseudoClass::State(State::Active),
            ("focus", None) => PseudoClass::State(State::Focus),
            ("disabled", None) => PseudoClass::State(State::Disabled),
            ("checked", None) => PseudoClass::State(State::Checked),
            ("open", None) => PseudoClass::State(State::Open),
            ("root", None) => PseudoClass::Root,
            ("only-child", None) => PseudoClass::OnlyChild,
            ("first-child", None) => nth("1", false)?,
            ("last-child", None) => nth("1", true)?,
            ("nth-child", Some(text)) => nth(text, false)?,
            ("nth-last-child", Some(text)) => nth(text, true)?,
            ("not", Some(text)) => PseudoClass::Not(self.list(text)?),
            ("is", Some(text)) => PseudoClass::Is(self.list(text)?),
            ("where", Some(text)) => PseudoClass::Where(self.list(text)?),
            _ => return Err(source.error(name, ErrorKind::UnknownPseudoClass(name.to_owned()))),
        })
    }

    fn list(&self, text: &'a str) -> Result<Vec<Selector>, Error> {
        if self.depth == MOST_NESTING {
            return Err(self.source.error(text, ErrorKind::TooDeep));
        }
        let items = split_outside_brackets(text, |character| character == ',');
        items.map(|rest| Self { rest, depth: self.depth + 1, ..*self }.selector()).collect()
    }

    fn name(&mut self, takes_dots: bool) -> Result<&'a str, Error> {
        let is_past = |character| !(is_in_name(character) || takes_dots && character == '.');
        let (name, rest) = self.rest.split_at(self.rest.find(is_past).unwrap_or(self.rest.len()));
        self.rest = rest;
        if name.is_empty() { Err(self.unexpected()) } else { Ok(name) }
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn unexpected(&self) -> Error {
        match self.rest.chars().next() {
            Some(next) => self
                .source
                .error(&self.rest[..next.len_utf8()], ErrorKind::UnexpectedInSelector(next)),
            None => self.source.error(self.rest, ErrorKind::MissingSelector),
        }
    }
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || matches!(character, '_' | '-')
        || !character.is_ascii() && !character.is_whitespace()
}

/// Reads `an+b` as a and b.
fn position(text: &str) -> Option<[i64; 2]> {
    let text: String = text.split_whitespace().collect();
    let whole = |digits: &str| digits.parse::<i32>().ok().map(i64::from);
    match (text.as_str(), text.split_once('n')) {
        ("odd", _) => Some([2, 1]),
        ("even", _) => Some([2, 0]),
        (first, None) => Some([0, whole(first)?]),
        (_, Some((step, first))) => {
            let step = match step {
                "" | "+" => 1,
                "-" => -1,
                digits => whole(digits)?,
            };
            match first {
                "" => Some([step, 0]),
                signed if signed.starts_with(['+', '-']) => Some([step, whole(signed)?]),
                _ => None,
            }
        }
    }
}
