//! Typed register bytecode.
//!
//! A function has two register files. *Words* are untagged: a number, a bool or an entity takes
//! one, and a vector or a colour takes several in a row. *Boxes* hold a tagged [`Value`]: text,
//! collections, structs, and anything whose type is unknown. A call's arguments sit at the top of
//! the caller's files, where they become the bottom of the callee's, and its result comes back in
//! the same place.
//!
//! Changing a list copies it if anything else holds it, so a box must never keep a value that is no
//! longer needed. An instruction therefore reads a tagged value [where it is](Held), and empties
//! any box whose value it stores elsewhere.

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
    /// Where the function's name is in the source.
    pub(crate) span: Span,
    pub(crate) parameters: Vec<Option<Plain>>,
    pub(crate) returns: Option<Plain>,
    pub(crate) boxes: usize,
    pub(crate) code: Vec<Op>,
    /// Where each instruction came from.
    pub(crate) spans: Vec<Span>,
    pub(crate) constants: Vec<Value>,
    /// Paths into structs. Each is a starting value, and the fields to follow from it.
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

/// One instruction. Its operands are the destination, if there is one, and then the sources.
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
    /// The first source plus the product of the other two. It rounds twice, as separate operations
    /// would.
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
    /// Reads a list's item. This and the next three instructions take a list and an untagged index.
    Item(Reg, Held, Reg),
    NumberItem(Reg, Held, Reg),
    PlainItem(Reg, Held, Reg, Plain),
    StorePlain(Held, Reg, Reg, Plain),
    PushPlain(Held, Reg, Plain),
    /// An instruction that is too rare or too slow to be handled in the interpreter's main loop.
    Slow(Slow),

    Jump(Address),
    /// This and the other jumps that have a `bool` are taken when their test's result equals that
    /// `bool`.
    JumpTrue(Reg, bool, Address),
    JumpLess(Reg, Reg, bool, Address),
    JumpLessOrEqual(Reg, Reg, bool, Address),
    JumpEqual(Reg, Reg, bool, Address),
    JumpBelowConstant(Reg, bool, Address, f64),
    JumpAboveConstant(Reg, bool, Address, f64),
    JumpSameWord(Reg, Reg, bool, Address),
    JumpEqualBoxes(Held, Held, bool, Address),
    JumpUnlessNull(Reg, Address),
    /// Jumps back to the top of a loop, and spends one operation.
    Loop(Address),
    /// Adds one to a counter, spends one operation, and jumps back if the counter is below the end.
    Count(Reg, Reg, Address),
    /// Advances a `for` loop over a boxed list. If there is an item at the counter, it loads the
    /// item as this type, adds one to the counter, spends one operation and jumps back.
    Next(Reg, Reg, Reg, Option<Plain>, Address),
    /// Spends this many operations.
    Spend(u32),
    /// Tells the host that the probe with this index has been passed.
    Probe(u32),

    /// Calls a function. The registers are the first word and the first box of its arguments.
    Call(u32, Reg, Reg),
    CallHost(u32, Reg, Reg),
    /// Calls a host function that may allocate memory. The last two operands are how many boxes its
    /// arguments take, and whether its result is boxed.
    CallHostCharged(u32, Reg, Reg, u16, bool),
    /// Makes a request of the host. The operands are the request's index, the first word and the
    /// first box of its arguments, and how many boxes they take.
    Ask(u16, Reg, Reg, u16),
    ReturnWord(Reg),
    /// Returns this many words.
    Return(Reg, u8),
    ReturnBox(Reg),
}

/// The less common instructions. The destination comes first, and an instruction with a count reads
/// that many consecutive boxes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Slow {
    CheckText(Reg),
    Arithmetic(Reg, Held, Held, Arithmetic),
    Negate(Reg, Held),
    Index(Reg, Held, Held),
    List(Reg, Reg, u16),
    Map(Reg, Reg, u16),
    /// Builds a struct. The last operand is the index of its shape, which gives the number of
    /// fields.
    Struct(Reg, Reg, u16),
    /// Calls a built-in method, given its receiver and the first box of its arguments.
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
