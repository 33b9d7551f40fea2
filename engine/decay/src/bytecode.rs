//! Typed register bytecode.
//!
//! A function has two register files. *Words* are untagged: a number, a bool or an entity takes
//! one, and a vector or a colour takes a run. *Boxes* hold a tagged [`Value`]: text, and anything
//! whose type is unknown. A call's arguments sit at the top of the caller's files, where they
//! become the bottom of the callee's, and its result comes back in the same place.

use crate::syntax::ast::Arithmetic;
use crate::types::Plain;
use crate::{Fault, Span, Value};

/// A register in either file.
pub(crate) type Reg = u16;

/// A position in a function's code.
pub(crate) type Address = u32;

#[derive(Debug)]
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
    pub(crate) faults: Vec<Fault>,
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
    Negate(Reg, Reg),
    CheckNotNull(Reg),

    /// Loads one of the function's constants into a box.
    Constant(Reg, u32),
    MoveBox(Reg, Reg),
    Box(Reg, Reg, Plain),
    Unbox(Reg, Reg, Plain),
    CheckText(Reg),
    BoxedArithmetic(Reg, Reg, Reg, Arithmetic),
    BoxedNegate(Reg, Reg),

    GetField(Reg, u32),
    SetField(u32, Reg),
    GetPlainField(Reg, u32, Plain),
    SetPlainField(u32, Reg, Plain),

    Jump(Address),
    /// Each of these jumps when its test comes out as the `bool`.
    JumpTrue(Reg, bool, Address),
    JumpLess(Reg, Reg, bool, Address),
    JumpLessOrEqual(Reg, Reg, bool, Address),
    JumpEqual(Reg, Reg, bool, Address),
    JumpSameWord(Reg, Reg, bool, Address),
    JumpEqualBoxes(Reg, Reg, bool, Address),
    JumpUnlessNull(Reg, Address),
    /// Jumps back to the top of a loop, for one operation.
    Loop(Address),
    /// Adds one to a counter and, for one operation, jumps back while it is below the end.
    Count(Reg, Reg, Address),
    /// Spends this many operations.
    Spend(u32),

    /// A function, and the first word and the first box of its arguments.
    Call(u32, Reg, Reg),
    CallHost(u32, Reg, Reg),
    /// Returns this many words.
    Return(Reg, u8),
    ReturnBox(Reg),
    Fail(u32),
}

impl Op {
    /// Points a forward jump at its target, once that is known.
    pub(crate) fn aim(&mut self, target: Address) {
        match self {
            Self::Jump(to)
            | Self::JumpTrue(.., to)
            | Self::JumpLess(.., to)
            | Self::JumpLessOrEqual(.., to)
            | Self::JumpEqual(.., to)
            | Self::JumpSameWord(.., to)
            | Self::JumpEqualBoxes(.., to)
            | Self::JumpUnlessNull(_, to) => *to = target,
            _ => debug_assert!(false, "{self:?} is not a forward jump"),
        }
    }
}
