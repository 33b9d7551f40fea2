//! Typed register bytecode.
//!
//! A function has two register files. *Words* are untagged: a number, a bool or an entity takes
//! one, and a vector or a colour takes a run. *Boxes* hold a tagged [`Value`]: text, collections,
//! structs, and anything whose type is unknown. A call's arguments sit at the top of the caller's
//! files, where they become the bottom of the callee's, and its result comes back in the same place.
//!
//! Changing a list copies it if anything else holds it, so no stale box may. An instruction reads
//! a tagged value [where it is](Held), and empties any box that it stores from.

use std::sync::Arc;

use crate::syntax::ast::Arithmetic;
use crate::tree::{Method, Request, Step};
use crate::types::Plain;
use crate::{Fault, Shape, Span, Value};

/// A register in either file.
pub(crate) type Reg = u16;

/// A position in a function's code.
pub(crate) type Address = u32;

#[derive(Debug, Default)]
pub(crate) struct Function {
    pub(crate) file: usize,
    /// Its name in the source.
    pub(crate) span: Span,
    pub(crate) parameters: Vec<Option<Plain>>,
    pub(crate) returns: Option<Plain>,
    pub(crate) boxes: usize,
    pub(crate) code: Vec<Op>,
    /// Where each instruction came from.
    pub(crate) spans: Vec<Span>,
    pub(crate) constants: Vec<Value>,
    /// Each a value, and the struct fields to follow from it.
    pub(crate) paths: Vec<(Held, Vec<Step>)>,
    pub(crate) shapes: Vec<Arc<Shape>>,
    pub(crate) requests: Vec<Request>,
    pub(crate) faults: Vec<Fault>,
}

/// Where a tagged value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Held {
    Box(Reg),
    Field(u16),
    Constant(u16),
    Path(u16),
}

/// Operands are the destination, if there is one, and then the sources.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    Word(Reg, u64),
    Move(Reg, Reg),
    This(Reg),
    Add(Reg, Reg, Reg),
    Subtract(Reg, Reg, Reg),
    Multiply(Reg, Reg, Reg),
    Divide(Reg, Reg, Reg),
    Remainder(Reg, Reg, Reg),
    AddConstant(Reg, Reg, f64),
    MultiplyConstant(Reg, Reg, f64),
    /// The first source plus the product of the other two, rounded as two operations are.
    AddProduct(Reg, Reg, Reg, Reg),
    AddScaled(Reg, Reg, Reg, f64),
    Negate(Reg, Reg),
    CheckNotNull(Reg),

    Read(Reg, Held),
    ReadNumber(Reg, Held),
    ReadPlain(Reg, Held, Plain),
    Write(Held, Reg),
    WriteNumber(Held, Reg),
    WritePlain(Held, Reg, Plain),
    /// Empties a box.
    Clear(Reg),
    Length(Reg, Held),
    /// These four take a list and a plain index.
    Item(Reg, Held, Reg),
    NumberItem(Reg, Held, Reg),
    PlainItem(Reg, Held, Reg, Plain),
    StorePlain(Held, Reg, Reg, Plain),
    PushPlain(Held, Reg, Plain),
    /// What happens too seldom, or takes too long, to be worth a place in the interpreter's loop.
    Slow(Slow),

    Jump(Address),
    /// Each of these jumps when its test comes out as the `bool`.
    JumpTrue(Reg, bool, Address),
    JumpLess(Reg, Reg, bool, Address),
    JumpLessOrEqual(Reg, Reg, bool, Address),
    JumpEqual(Reg, Reg, bool, Address),
    JumpBelowConstant(Reg, bool, Address, f64),
    JumpAboveConstant(Reg, bool, Address, f64),
    JumpSameWord(Reg, Reg, bool, Address),
    JumpEqualBoxes(Held, Held, bool, Address),
    JumpUnlessNull(Reg, Address),
    /// Jumps back to the top of a loop, for one operation.
    Loop(Address),
    /// Adds one to a counter and, for one operation, jumps back while it is below the end.
    Count(Reg, Reg, Address),
    /// While a boxed list has an item at a whole-number counter, takes it as this type, adds one
    /// to the counter, and jumps back for one operation.
    Next(Reg, Reg, Reg, Option<Plain>, Address),
    /// Spends this many operations.
    Spend(u32),

    /// A function, and the first word and the first box of its arguments.
    Call(u32, Reg, Reg),
    CallHost(u32, Reg, Reg),
    /// The same, for a call that may take memory. It has how many boxes its arguments take, and
    /// whether its result is boxed.
    CallHostCharged(u32, Reg, Reg, u16, bool),
    /// A request, the first word and the first box of its arguments, and how many boxes.
    Ask(u16, Reg, Reg, u16),
    ReturnWord(Reg),
    /// Returns this many words.
    Return(Reg, u8),
    ReturnBox(Reg),
}

/// Each has its destination first. Those with a count take that many boxes, from a first.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Slow {
    CheckText(Reg),
    Arithmetic(Reg, Held, Held, Arithmetic),
    Negate(Reg, Held),
    Index(Reg, Held, Held),
    List(Reg, Reg, u16),
    Map(Reg, Reg, u16),
    /// With the position of its shape in place of a count.
    Struct(Reg, Reg, u16),
    /// With its receiver, and the first box of its arguments.
    Method(Reg, Held, Reg, Method),
    Fail(u16),
}

const _: () = assert!(size_of::<Op>() == 16);

impl Op {
    /// Points a forward jump at its target, once that is known.
    pub(crate) fn aim(&mut self, target: Address) {
        match self {
            Self::Jump(to)
            | Self::JumpTrue(.., to)
            | Self::JumpLess(.., to)
            | Self::JumpLessOrEqual(.., to)
            | Self::JumpEqual(.., to)
            | Self::JumpBelowConstant(.., to, _)
            | Self::JumpAboveConstant(.., to, _)
            | Self::JumpSameWord(.., to)
            | Self::JumpEqualBoxes(.., to)
            | Self::JumpUnlessNull(_, to) => *to = target,
            _ => debug_assert!(false, "{self:?} is not a forward jump"),
        }
    }
}
