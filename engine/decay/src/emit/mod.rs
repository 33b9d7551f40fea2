//! From the checked tree to bytecode. Registers are handed out like a stack.

mod conditions;
mod expressions;
mod statements;
mod tagged;

use crate::bytecode::{Address, Function, Held, Op, Reg};
use crate::diagnostic::Report;
use crate::{Fault, FaultKind, Probe, ProbeKind, Span, Type, tree};

/// Leaves room above the last register for the widest value, so no register number overflows.
const MOST_REGISTERS: usize = Reg::MAX as usize - 8;

/// Compiles a function that checked without errors.
pub(crate) fn function(function: &tree::Function, report: &mut Report) -> Function {
    compile(&mut Emitter::new(function), function, report)
}

/// Compiles a function so that its runs are counted, and adds its probes to `probes`. Calls of it are
/// counted too if it has a name, which a script's initializer does not.
pub(crate) fn counted_function(
    function: &tree::Function,
    name: Option<String>,
    probes: &mut Vec<Probe>,
    report: &mut Report,
) -> Function {
    let mut emitter = Emitter::new(function);
    emitter.probes = Some(std::mem::take(probes));
    if let Some(name) = name {
        emitter.probe(ProbeKind::Function(name), function.span);
    }
    let compiled = compile(&mut emitter, function, report);
    *probes = emitter.probes.unwrap_or_default();
    compiled
}

fn compile(emitter: &mut Emitter, function: &tree::Function, report: &mut Report) -> Function {
    emitter.block(&function.body, function.span);
    // Only a `match` on null can run past the end of the body.
    emitter.fail(
        Fault::new(FaultKind::NullReference, "this function ended without a value"),
        function.span,
    );
    if emitter.overflowed {
        report
            .semantic("too-large", function.span, "this function has too many variables or values")
            .help("split it up");
        return refusal(function);
    }
    std::mem::take(&mut emitter.out)
}

/// Makes a stand-in for a function that did not compile. Calling it is an error.
pub(crate) fn refusal(function: &tree::Function) -> Function {
    let mut emitter = Emitter::new(function);
    emitter.fail(
        Fault::new(FaultKind::FunctionNotFound, "this function did not compile"),
        function.span,
    );
    emitter.out
}

struct Emitter {
    out: Function,
    /// Each local's first register.
    locals: Vec<Reg>,
    /// The type that each local is stored as.
    types: Vec<Type>,
    top: Top,
    loops: Vec<LoopJumps>,
    overflowed: bool,
    /// The program's probes so far, if its runs are counted.
    probes: Option<Vec<Probe>>,
}

/// The first free word register and box register. Restoring an earlier `Top` frees everything that
/// was allocated since.
#[derive(Clone, Copy, Default)]
struct Top {
    words: Reg,
    boxes: Reg,
}

#[derive(Default)]
struct LoopJumps {
    breaks: Vec<Address>,
    continues: Vec<Address>,
}

impl Emitter {
    /// The destination for a result that nothing uses. Nothing is ever written to it.
    const UNUSED: Reg = Reg::MAX;

    fn new(function: &tree::Function) -> Self {
        let parameters = &function.locals[..function.parameters];
        let out = Function {
            file: function.file,
            span: function.span,
            parameters: parameters.iter().map(Type::plain).collect(),
            returns: function.returns.plain(),
            ..Function::default()
        };
        let locals = vec![0; function.locals.len()];
        let mut emitter = Self {
            out,
            locals,
            types: function.locals.clone(),
            top: Top::default(),
            loops: Vec::new(),
            overflowed: false,
            probes: None,
        };
        for (index, ty) in parameters.iter().enumerate() {
            emitter.locals[index] = emitter.allocate(ty);
        }
        emitter
    }

    /// Adds to one of the function's tables, and returns the position.
    fn add<T>(&mut self, table: fn(&mut Function) -> &mut Vec<T>, item: T) -> u16 {
        let table = table(&mut self.out);
        table.push(item);
        let position = table.len() - 1;
        self.narrow(position)
    }

    fn narrow(&mut self, number: usize) -> u16 {
        self.overflowed |= number > MOST_REGISTERS;
        number as u16
    }

    fn allocate(&mut self, ty: &Type) -> Reg {
        let (top, width) = match ty.plain() {
            Some(plain) => (&mut self.top.words, plain.width()),
            None => (&mut self.top.boxes, 1),
        };
        let first = *top;
        match usize::from(first) + width {
            next if next <= MOST_REGISTERS => *top = next as Reg,
            _ => self.overflowed = true,
        }
        self.out.boxes = self.out.boxes.max(usize::from(self.top.boxes));
        first
    }

    fn here(&self) -> Address {
        self.out.code.len() as Address
    }

    fn push(&mut self, op: Op, span: Span) -> Address {
        self.out.code.push(op);
        self.out.spans.push(span);
        self.here() - 1
    }

    /// Counts each time that the next instruction is reached, if runs are being counted.
    fn probe(&mut self, kind: ProbeKind, span: Span) {
        let Some(probes) = &mut self.probes else { return };
        let index = probes.len() as u32;
        probes.push(Probe { file: self.out.file, span, kind });
        self.push(Op::Probe(index), span);
    }

    /// Points forward jumps at the next instruction.
    fn land(&mut self, jumps: impl IntoIterator<Item = Address>) {
        let here = self.here();
        for jump in jumps {
            self.out.code[jump as usize].aim(here);
        }
    }

    /// Copies a value between registers, and empties the source if it is a box. The two ranges may
    /// overlap if `to` is the lower, as it is for a call's result.
    fn copy(&mut self, to: Reg, from: Reg, ty: &Type, span: Span) {
        match ty.plain() {
            _ if to == from => {}
            Some(plain) => {
                for at in 0..plain.width() as Reg {
                    self.push(Op::Move(to + at, from + at), span);
                }
            }
            None => _ = self.push(Op::Write(Held::Box(to), from), span),
        }
    }
}
