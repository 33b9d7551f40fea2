//! Bounding what a shader costs to compile and to run. A driver would hang or crash on one that is unbounded.

use naga::valid::ModuleInfo;
use naga::{
    ArraySize, Block, Expression, Function, Handle, MathFunction, Module, Span, Statement,
    TypeInner,
};

use super::call::Call;
use super::loops;
use super::range::Range;

/// The most numbers in one array or struct.
const MOST_NUMBERS: f64 = 1024.0;

/// The most operations in a shader once each call is replaced by its function, as drivers do.
const MOST_SIZE: f64 = 50_000.0;

/// The most operations for one pixel.
const MOST_OPERATIONS: f64 = 1_000_000.0;

/// The most turns of all loops for one pixel. Mesa's rasteriser breaks out of loops after 65,535.
const MOST_TURNS: f64 = 32_768.0;

/// The most blocks and calls inside one another.
const DEEPEST: usize = 256;

/// What `sin`, `pow` and the like count as, for each component.
const SLOW_FUNCTION: Price = Price { size: 32.0, operations: 8.0 };

/// What `sample_sprite` counts as. The function that is checked only stands in for it.
const SAMPLE: Price = Price { size: 32.0, operations: 32.0 };

/// Why a shader is refused.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Excess {
    #[error("this holds {0} numbers, and an array or a struct in a shader may hold {MOST_NUMBERS}")]
    Numbers(f64),
    #[error(
        "with each call written out in full, this shader passes its limit of {MOST_SIZE} operations in size"
    )]
    Size,
    #[error(
        "this may run {0} operations for each pixel, and a shader's limit is {MOST_OPERATIONS}"
    )]
    Operations(f64),
    #[error(
        "this may take {0} turns of loops for each pixel, and a shader's limit is {MOST_TURNS}"
    )]
    Turns(f64),
    #[error("blocks and calls are nested here past a shader's limit of {DEEPEST}")]
    Depth,
    #[error("this loop cannot be shown to end")]
    Endless,
}

impl Excess {
    pub(super) fn help(self) -> &'static str {
        match self {
            Self::Numbers(_) => "use a smaller one, or keep the numbers in the sprite's texture",
            Self::Size => {
                "put repeated calls in a loop; a large array counts heavily at each place where a variable indexes it"
            }
            Self::Operations(_) | Self::Turns(_) => {
                "take fewer turns; give a count that varies an upper limit, as in `min(count, 16)`"
            }
            Self::Depth => "flatten it",
            Self::Endless => {
                "count to a fixed limit, as in `for (var i = 0; i < 64; i++)`, change `i` nowhere else, and `break` to leave early"
            }
        }
    }
}

/// A limit that was passed, and the places to blame for it, the narrowest first.
pub(super) type Refusal = (Excess, Vec<Span>);

/// What one expression or statement adds to a shader's size, and to the work of each pixel that runs it.
#[derive(Clone, Copy)]
struct Price {
    size: f64,
    operations: f64,
}

/// The most that some code can do for one pixel.
#[derive(Clone, Copy, Default)]
struct Work {
    operations: f64,
    turns: f64,
}

/// Walks a shader as it runs, into every call.
struct Walk<'a> {
    module: &'a Module,
    info: &'a ModuleInfo,
    /// How many numbers each of its types holds.
    numbers: Vec<f64>,
    /// The size of all that has been walked so far. The limit on it also keeps the walk short.
    size: f64,
    /// The statements that the walk is inside.
    trail: Vec<Span>,
}

/// The most operations that a valid module's entry point can run for one pixel.
pub(super) fn operations(module: &Module, info: &ModuleInfo) -> Result<u32, Refusal> {
    let mut walk = Walk { module, info, numbers: Vec::new(), size: 0.0, trail: Vec::new() };
    // A type comes after those that it is made of.
    for (_, ty) in module.types.iter() {
        walk.numbers.push(walk.numbers_in(&ty.inner));
    }
    walk.check_types()?;
    let mut operations = 0.0;
    for (position, entry) in module.entry_points.iter().enumerate() {
        let mut call =
            Call::new(module, &entry.function, info.get_entry_point(position), Vec::new());
        operations += walk.block(&mut call, &entry.function.body)?.operations;
    }
    Ok(operations as u32)
}

impl<'a> Walk<'a> {
    fn numbers_in(&self, ty: &TypeInner) -> f64 {
        match *ty {
            TypeInner::Vector { size, .. } => f64::from(size as u8),
            TypeInner::Matrix { columns, rows, .. } => f64::from(columns as u8 * rows as u8),
            TypeInner::Array { base, size: ArraySize::Constant(length), .. } => {
                self.numbers[base.index()] * f64::from(length.get())
            }
            TypeInner::Struct { ref members, .. } => {
                members.iter().map(|member| self.numbers[member.ty.index()]).sum()
            }
            _ => 1.0,
        }
    }

    /// A type often has no place in the source, so whatever has that type is blamed first.
    fn check_types(&self) -> Result<(), Refusal> {
        let Module { types, constants, global_variables, functions, .. } = self.module;
        let mut uses = Vec::new();
        for (handle, constant) in constants.iter() {
            uses.push((constant.ty, constants.get_span(handle)));
        }
        for (handle, variable) in global_variables.iter() {
            uses.push((variable.ty, global_variables.get_span(handle)));
        }
        for (_, function) in functions.iter() {
            for (handle, variable) in function.local_variables.iter() {
                uses.push((variable.ty, function.local_variables.get_span(handle)));
            }
            for (handle, expression) in function.expressions.iter() {
                if let Expression::Compose { ty, .. } | Expression::ZeroValue(ty) = *expression {
                    uses.push((ty, function.expressions.get_span(handle)));
                }
            }
        }
        uses.extend(types.iter().map(|(ty, _)| (ty, types.get_span(ty))));
        match uses.into_iter().find(|(ty, _)| self.numbers[ty.index()] > MOST_NUMBERS) {
            Some((ty, span)) => Err((Excess::Numbers(self.numbers[ty.index()]), vec![span])),
            None => Ok(()),
        }
    }

    fn refuse(&self, excess: Excess) -> Refusal {
        (excess, self.trail.iter().rev().copied().collect())
    }

    fn pay(&mut self, price: Price) -> Result<Work, Refusal> {
        self.size += price.size;
        if self.size > MOST_SIZE {
            return Err(self.refuse(Excess::Size));
        }
        Ok(Work { operations: price.operations, turns: 0.0 })
    }

    fn block(&mut self, call: &mut Call<'a>, block: &Block) -> Result<Work, Refusal> {
        let mut work = Work::default();
        for (statement, &span) in block.span_iter() {
            self.trail.push(span);
            if self.trail.len() > DEEPEST {
                return Err(self.refuse(Excess::Depth));
            }
            work = work.then(self.statement(call, statement)?);
            if work.turns > MOST_TURNS {
                return Err(self.refuse(Excess::Turns(work.turns)));
            }
            if work.operations > MOST_OPERATIONS {
                return Err(self.refuse(Excess::Operations(work.operations.ceil())));
            }
            self.trail.pop();
        }
        Ok(work)
    }

    fn statement(&mut self, call: &mut Call<'a>, statement: &Statement) -> Result<Work, Refusal> {
        let mut work = self.pay(Price::flat(1.0))?;
        match statement {
            Statement::Emit(expressions) => {
                for expression in expressions.clone() {
                    call.evaluate(expression);
                    work = work.then(self.pay(self.price_of(call, expression))?);
                }
            }
            Statement::Store { pointer, value } => {
                if let Some(variable) = call.variable_at(*pointer) {
                    call.variables[variable.index()] = call.range_of(*value);
                }
                work = work.then(self.pay(self.price_of_moving(call.type_of(*value)))?);
            }
            Statement::Block(block) => work = self.block(call, block)?,
            // Neighbouring pixels run together, so both branches are paid for.
            Statement::If { accept, reject, .. } => {
                let changed = call.changed_within(statement);
                let before = call.ranges_of(&changed);
                work = work.then(self.block(call, accept)?);
                let accepted = call.ranges_of(&changed);
                call.restore(&before);
                work = work.then(self.block(call, reject)?);
                for (variable, other) in accepted {
                    let range = &mut call.variables[variable.index()];
                    *range = range.or(other);
                }
            }
            Statement::Switch { cases, .. } => {
                let changed = call.changed_within(statement);
                for case in cases {
                    call.forget(&changed);
                    work =
                        work.then(self.pay(Price::flat(1.0))?).then(self.block(call, &case.body)?);
                }
                call.forget(&changed);
            }
            Statement::Loop { body, continuing, .. } => {
                let bound =
                    loops::bound(call, statement).ok_or_else(|| self.refuse(Excess::Endless))?;
                call.variables[bound.counter.index()] = bound.counter_range;
                // A turn can be cut short anywhere, so each part starts from what holds everywhere.
                let throughout = call.ranges_of(&call.changed_within(statement));
                for part in [body, continuing] {
                    work = work.then(self.block(call, part)?);
                    call.restore(&throughout);
                }
                work.operations *= bound.turns;
                work.turns = (work.turns + 1.0) * bound.turns;
            }
            Statement::Call { function, arguments, .. } => {
                let arguments = arguments.iter().map(|&argument| call.range_of(argument)).collect();
                work = work.then(self.call(*function, arguments)?);
                call.forget(&call.changed_within(statement));
            }
            _ => {}
        }
        Ok(work)
    }

    fn call(&mut self, handle: Handle<Function>, arguments: Vec<Range>) -> Result<Work, Refusal> {
        let function = &self.module.functions[handle];
        if function.name.as_deref() == Some("sample_sprite") {
            return self.pay(SAMPLE);
        }
        let mut work = Work::default();
        for (_, variable) in function.local_variables.iter() {
            work =
                work.then(self.pay(self.price_of_moving(&self.module.types[variable.ty].inner))?);
        }
        let mut call = Call::new(self.module, function, &self.info[handle], arguments);
        Ok(work.then(self.block(&mut call, &function.body)?))
    }

    fn price_of(&self, call: &Call<'_>, expression: Handle<Expression>) -> Price {
        let ty = call.type_of(expression);
        match call.function.expressions[expression] {
            // Mesa's time to compile this grows with the square of the array's size.
            Expression::Access { base, .. } => {
                let numbers = match *call.type_of(base) {
                    TypeInner::Pointer { base, .. } => self.numbers[base.index()],
                    ref value => self.numbers_in(value),
                };
                Price { size: numbers + numbers * numbers / 32.0, operations: 1.0 + numbers / 16.0 }
            }
            Expression::Math { fun, .. } if is_slow(fun) => {
                let components = self.numbers_in(ty);
                let Price { size, operations } = SLOW_FUNCTION;
                Price { size: size * components, operations: operations * components }
            }
            _ => self.price_of_moving(ty),
        }
    }

    /// One operation handles up to four numbers.
    fn price_of_moving(&self, ty: &TypeInner) -> Price {
        Price::flat((self.numbers_in(ty) / 4.0).ceil())
    }
}

impl Price {
    fn flat(operations: f64) -> Self {
        Self { size: operations, operations }
    }
}

impl Work {
    fn then(self, more: Self) -> Self {
        Self { operations: self.operations + more.operations, turns: self.turns + more.turns }
    }
}

/// Whether a driver may work a function out with a long polynomial.
fn is_slow(function: MathFunction) -> bool {
    use MathFunction as F;
    let is_circular =
        matches!(function, F::Sin | F::Cos | F::Tan | F::Asin | F::Acos | F::Atan | F::Atan2);
    let is_hyperbolic =
        matches!(function, F::Sinh | F::Cosh | F::Tanh | F::Asinh | F::Acosh | F::Atanh);
    is_circular || is_hyperbolic || matches!(function, F::Exp | F::Exp2 | F::Log | F::Log2 | F::Pow)
}
