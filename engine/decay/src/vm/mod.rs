//! Running bytecode.

mod boxed;
mod memory;
mod meter;
mod requests;
mod run;
mod slow;

pub(crate) use boxed::{arithmetic, bounded_text};
use meter::Meter;
pub use meter::StopSignal;

use crate::types::Plain;
use crate::{Api, Fault, FaultKind, FunctionId, Handle, Host, Program, RuntimeError, Span, Value};

/// A call sees a window of this many words. Every possible register number is inside it, so reading
/// a register needs no bounds check.
const WINDOW: usize = 1 << 16;

/// Runs functions. Between calls it keeps only working memory, which a clone starts without, and
/// an estimate of the memory that scripts hold.
#[derive(Default)]
pub struct Machine {
    /// What one outermost call may use.
    pub limits: Limits,
    /// The operations that finished calls have spent, plus one for each call. The machine's owner
    /// resets it.
    pub spent: u64,
    words: Vec<u64>,
    boxes: Vec<Value>,
    frames: Vec<Frame>,
    meter: Meter,
}

/// What one outermost call may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most operations, including those of every function that the call calls.
    pub operations: u64,
    /// The deepest nesting of calls, counting the outermost one.
    pub call_depth: usize,
    /// The most items of lists, maps and structs that may be copied, compared or searched. Each 64
    /// bytes of text count as one item. They are counted apart from operations, which do not depend
    /// on the sizes of values.
    pub items: u64,
    /// The most bytes that all of the host's scripts may hold together, as a
    /// [`Census`](crate::Census) counts them.
    pub memory: u64,
}

/// The running script that a call belongs to.
pub struct Instance<'a> {
    /// Its entity.
    pub this: Handle,
    /// Its fields, in the order they are declared.
    pub fields: &'a mut [Value],
}

/// Where a call in progress has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// The index of its function's file.
    pub file: usize,
    /// That function's name in the file.
    pub function: Span,
    /// The code that is running.
    pub span: Span,
}

/// The registers and the next instruction of a call in progress.
#[derive(Clone, Copy)]
struct Frame {
    function: u32,
    next: u32,
    words: usize,
    boxes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { operations: 1_000_000, call_depth: 64, items: 256_000_000, memory: 256 << 20 }
    }
}

impl Machine {
    /// Sets a signal that running calls poll from time to time. A call ends as soon as the signal
    /// returns true.
    pub fn stop_when(&mut self, should_stop: Option<StopSignal>) {
        self.meter.should_stop = should_stop;
    }

    /// Takes note that what the host keeps for scripts has grown by this many bytes between calls.
    pub fn note_growth(&mut self, bytes: u64) {
        self.meter.estimate += bytes;
    }

    /// After a call has failed, the calls that led to the function which failed, with the outermost last.
    pub fn callers(&self, program: &Program) -> Vec<Call> {
        self.frames.iter().rev().map(|frame| frame.call(program)).collect()
    }

    /// Calls a function with a fresh budget. `api` must be the one that `program` was compiled with.
    #[inline]
    pub fn call<H: Host>(
        &mut self,
        program: &Program,
        api: &Api<H>,
        host: &mut H,
        instance: Instance<'_>,
        function: FunctionId,
        arguments: &[Value],
    ) -> Result<Value, RuntimeError> {
        self.enter(program, api, host, instance, function, arguments)?;
        Ok(match program.functions[function.0 as usize].returns {
            Some(plain) => Value::from_words(plain, &self.words),
            None => std::mem::take(&mut self.boxes[0]),
        })
    }

    /// Like [`call`](Self::call), but discards the result. That is faster, because building the
    /// result is a large part of a short call.
    #[inline(always)]
    pub fn perform<H: Host>(
        &mut self,
        program: &Program,
        api: &Api<H>,
        host: &mut H,
        instance: Instance<'_>,
        function: FunctionId,
        arguments: &[Value],
    ) -> Result<(), RuntimeError> {
        self.enter(program, api, host, instance, function, arguments)?;
        if program.functions[function.0 as usize].returns.is_none() {
            self.boxes[0] = Value::Unit;
        }
        Ok(())
    }

    /// Runs a function, and leaves its result in the first registers.
    #[inline(always)]
    fn enter<H: Host>(
        &mut self,
        program: &Program,
        api: &Api<H>,
        host: &mut H,
        instance: Instance<'_>,
        function: FunctionId,
        arguments: &[Value],
    ) -> Result<(), RuntimeError> {
        let result = self.pass_arguments_and_run(program, api, host, instance, function, arguments);
        if result.is_err() {
            // Whatever the call's variables held would otherwise count against later calls.
            self.boxes.fill(Value::Unit);
        }
        result
    }

    #[inline(always)]
    fn pass_arguments_and_run<H: Host>(
        &mut self,
        program: &Program,
        api: &Api<H>,
        host: &mut H,
        instance: Instance<'_>,
        function: FunctionId,
        arguments: &[Value],
    ) -> Result<(), RuntimeError> {
        let code = &program.functions[function.0 as usize];
        self.frames.clear();
        let at_entry = |fault| RuntimeError { fault, file: code.file, span: code.span };
        if code.parameters.len() != arguments.len() {
            let (given, declared) = (arguments.len(), code.parameters.len());
            let message =
                format!("this is called with {given} argument(s), but it declares {declared}");
            return Err(at_entry(Fault::new(FaultKind::Arity, message)));
        }
        self.meter.count_call(host).map_err(at_entry)?;
        let entry = Frame { function: function.0, next: 0, words: 0, boxes: 0 };
        reserve(&mut self.words, &mut self.boxes, entry, code.boxes);
        let (mut word, mut boxed) = (0, 0);
        for (argument, parameter) in arguments.iter().zip(&code.parameters) {
            if let (Value::Number(number), Some(Plain::Number)) = (argument, parameter) {
                self.words[word] = number.to_bits();
                word += 1;
            } else if let Some(plain) = *parameter {
                argument.to_words(plain, &mut self.words[word..]).map_err(at_entry)?;
                word += plain.width();
            } else {
                self.boxes[boxed] = argument.clone();
                boxed += 1;
            }
        }
        self.run(program, api, host, instance, entry)
    }
}

impl Frame {
    fn call(&self, program: &Program) -> Call {
        let function = &program.functions[self.function as usize];
        Call {
            file: function.file,
            function: function.span,
            span: function.spans[self.next as usize - 1],
        }
    }
}

/// Shows the host where a script has got to.
#[cold]
fn pause(
    host: &mut impl Host,
    program: &Program,
    current: Frame,
    callers: &[Frame],
    fields: &[Value],
) {
    let frames = [current].into_iter().chain(callers.iter().rev().copied());
    host.pause(frames.map(|frame| frame.call(program)).collect(), fields);
}

/// Makes room for a frame's registers.
#[inline]
fn reserve(words: &mut Vec<u64>, boxes: &mut Vec<Value>, frame: Frame, box_count: usize) {
    if words.len() < frame.words + WINDOW || boxes.len() < frame.boxes + box_count {
        grow(words, boxes, frame.words + WINDOW, frame.boxes + box_count);
    }
}

#[cold]
fn grow(words: &mut Vec<u64>, boxes: &mut Vec<Value>, word_count: usize, box_count: usize) {
    if words.is_empty() {
        // Zeroed by the allocator, so pages that no script touches cost nothing.
        *words = vec![0; WINDOW + WINDOW / 8];
    }
    words.resize(word_count.max(words.len()), 0);
    boxes.resize(box_count.max(boxes.len()), Value::Unit);
}

impl Clone for Machine {
    fn clone(&self) -> Self {
        let mut clone = Self { limits: self.limits, ..Self::default() };
        clone.meter.estimate = self.meter.estimate;
        clone
    }
}

impl std::fmt::Debug for Machine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Machine").field("limits", &self.limits).finish_non_exhaustive()
    }
}
