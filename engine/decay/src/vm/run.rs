//! The interpreter's loop.

use super::memory::{Memory, as_list};
use super::{Frame, Instance, Machine, WINDOW, pause, requests, reserve};
use crate::api::Registers;
use crate::bytecode::{Held, Op};
use crate::types::Plain;
use crate::value::ITEM_BYTES;
use crate::{Api, Fault, FaultKind, Host, List, Program, RuntimeError, Value};

impl Machine {
    pub(super) fn run<H: Host>(
        &mut self,
        program: &Program,
        api: &Api<H>,
        host: &mut H,
        Instance { this, fields }: Instance<'_>,
        mut frame: Frame,
    ) -> Result<(), RuntimeError> {
        let limits = self.limits;
        // What is left of the operations that the meter has handed over.
        let mut budget = self.meter.begin_call(limits);
        // This outer loop goes round once for each call and each return.
        loop {
            let function = &*program.functions[frame.function as usize];
            reserve(&mut self.words, &mut self.boxes, frame, function.boxes);
            let words: &mut [u64; WINDOW] = self.words[frame.words..]
                .first_chunk_mut()
                .expect("a whole window was just reserved");
            let (boxes_of_callers, boxes) = self.boxes.split_at_mut(frame.boxes);
            let mut memory = Memory { boxes, fields, function, meter: &mut self.meter };
            let (code, mut next) = (function.code.as_slice(), frame.next as usize);

            macro_rules! word {
                ($register:expr) => {
                    words[usize::from($register)]
                };
            }
            macro_rules! run {
                ($register:expr) => {
                    words[usize::from($register)..]
                };
            }
            macro_rules! number {
                ($register:expr) => {
                    f64::from_bits(word!($register))
                };
            }
            macro_rules! attempt {
                ($result:expr) => {
                    match $result {
                        Ok(value) => value,
                        Err(fault) => {
                            return Err(RuntimeError {
                                fault,
                                file: function.file,
                                span: function.spans[next - 1],
                            })
                        }
                    }
                };
            }
            macro_rules! bits {
                ($value:expr) => {
                    match attempt!($value) {
                        Value::Number(number) => number.to_bits(),
                        other => attempt!(Err(other.is_not_a(Plain::Number))),
                    }
                };
            }
            macro_rules! spend {
                ($operations:expr) => {
                    budget = match budget.checked_sub($operations) {
                        Some(left) => left,
                        None => attempt!(memory.meter.next_share(budget, $operations, host)),
                    }
                };
            }
            // Use this after each instruction that may have charged the meter.
            macro_rules! settle {
                () => {
                    if memory.meter.is_due() {
                        let in_use = [&*boxes_of_callers, &*memory.boxes, &*memory.fields];
                        attempt!(memory.meter.settle(host, in_use));
                    }
                };
            }
            // Writing into a shared struct copies the struct, which charges the meter.
            macro_rules! settle_write {
                ($to:expr) => {
                    if let Held::Path(_) = $to {
                        settle!();
                    }
                };
            }
            macro_rules! call_host {
                ($slot:expr, $first_word:expr, $first_box:expr) => {{
                    attempt!(memory.meter.count_call(host));
                    let (native, path) = &api.natives[$slot as usize];
                    let boxes = &mut memory.boxes[usize::from($first_box)..];
                    let mut registers = Registers::new(&mut run!($first_word), boxes);
                    attempt!(native(host, &mut registers).map_err(|fault| fault.in_member(path)));
                }};
            }
            macro_rules! jump_if {
                ($test:expr, $to:expr) => {
                    if $test {
                        // Without this the jump is a conditional move, and the next fetch has to wait for the test.
                        std::hint::black_box(());
                        next = $to as usize;
                    }
                };
            }
            macro_rules! leave {
                ($kept:expr) => {{
                    for stale in $kept..function.boxes {
                        if !matches!(memory.boxes[stale], Value::Unit) {
                            memory.boxes[stale] = Value::Unit;
                        }
                    }
                    let Some(caller) = self.frames.pop() else {
                        let unspent = budget + memory.meter.operations_in_reserve;
                        self.spent = self.spent.saturating_add(limits.operations - unspent + 1);
                        return Ok(());
                    };
                    frame = caller;
                    break;
                }};
            }

            loop {
                next += 1;
                match code[next - 1] {
                    Op::Word(to, bits) => word!(to) = bits,
                    Op::Move(to, from) => word!(to) = word!(from),
                    Op::This(to) => word!(to) = this.0,
                    Op::Add(to, a, b) => word!(to) = (number!(a) + number!(b)).to_bits(),
                    Op::Subtract(to, a, b) => word!(to) = (number!(a) - number!(b)).to_bits(),
                    Op::Multiply(to, a, b) => word!(to) = (number!(a) * number!(b)).to_bits(),
                    Op::Divide(to, a, b) => word!(to) = (number!(a) / number!(b)).to_bits(),
                    Op::Remainder(to, a, b) => {
                        word!(to) = remainder(number!(a), number!(b)).to_bits()
                    }
                    Op::AddConstant(to, a, b) => word!(to) = (number!(a) + b).to_bits(),
                    Op::MultiplyConstant(to, a, b) => word!(to) = (number!(a) * b).to_bits(),
                    Op::AddProduct(to, a, b, c) => {
                        word!(to) = (number!(a) + number!(b) * number!(c)).to_bits()
                    }
                    Op::AddScaled(to, a, b, c) => {
                        word!(to) = (number!(a) + number!(b) * c).to_bits()
                    }
                    Op::Negate(to, from) => word!(to) = (-number!(from)).to_bits(),
                    Op::CheckNotNull(entity) => {
                        attempt!(if word!(entity) == 0 { Err(null_reference()) } else { Ok(()) })
                    }

                    Op::Read(to, from) => {
                        let value = attempt!(memory.get(from)).clone();
                        memory.put(to, value);
                    }
                    Op::ReadNumber(to, from) => word!(to) = bits!(memory.get(from)),
                    Op::ReadPlain(to, from, plain) => {
                        attempt!(attempt!(memory.get(from)).to_words(plain, &mut run!(to)))
                    }
                    Op::Write(to, from) => {
                        let value = memory.take(from);
                        let depth = if let Held::Path(_) = to {
                            attempt!(memory.depth_with(to, &value, 0))
                        } else {
                            0
                        };
                        *attempt!(memory.place(to, depth)) = value;
                        settle_write!(to);
                    }
                    Op::WriteNumber(to, from) => {
                        attempt!(memory.place(to, 0)).set_number(number!(from));
                        settle_write!(to);
                    }
                    Op::WritePlain(to, from, plain) => {
                        *attempt!(memory.place(to, 0)) = Value::from_words(plain, &run!(from));
                        settle_write!(to);
                    }
                    Op::Clear(stale) => memory.put(stale, Value::Unit),
                    Op::Length(to, of) => {
                        let length = match attempt!(memory.get(of)) {
                            Value::Map(map) => map.entries().len(),
                            other => attempt!(as_list(other)).items.len(),
                        };
                        word!(to) = (length as isize as f64).to_bits();
                    }
                    Op::Item(to, list, index) => {
                        let value = attempt!(memory.item(list, number!(index))).clone();
                        memory.put(to, value);
                    }
                    Op::NumberItem(to, list, index) => {
                        word!(to) = bits!(memory.item(list, number!(index)))
                    }
                    Op::PlainItem(to, list, index, plain) => {
                        attempt!(
                            attempt!(memory.item(list, number!(index)))
                                .to_words(plain, &mut run!(to))
                        );
                    }
                    Op::StorePlain(list, index, from, plain) => {
                        let items = &mut attempt!(memory.list_mut(list, 1)).items;
                        let position = attempt!(List::position(number!(index), items.len()));
                        match plain {
                            Plain::Number => items[position].set_number(number!(from)),
                            _ => items[position] = Value::from_words(plain, &run!(from)),
                        }
                        settle!();
                    }
                    Op::PushPlain(list, from, plain) => {
                        let list = attempt!(memory.list_mut(list, 1));
                        attempt!(list.require_room());
                        match plain {
                            Plain::Number => list.items.push(Value::Number(number!(from))),
                            _ => list.items.push(Value::from_words(plain, &run!(from))),
                        }
                        memory.meter.estimate += ITEM_BYTES;
                        settle!();
                    }
                    Op::Slow(ref op) => {
                        let result = memory.run(op);
                        // Settle first, because a search that hit the limit on items may have
                        // returned a misleading error.
                        settle!();
                        attempt!(result);
                    }

                    Op::Jump(to) => next = to as usize,
                    Op::JumpTrue(truth, when, to) => jump_if!((word!(truth) != 0) == when, to),
                    Op::JumpLess(a, b, when, to) => jump_if!((number!(a) < number!(b)) == when, to),
                    Op::JumpLessOrEqual(a, b, when, to) => {
                        jump_if!((number!(a) <= number!(b)) == when, to)
                    }
                    Op::JumpEqual(a, b, when, to) => {
                        jump_if!((number!(a) == number!(b)) == when, to)
                    }
                    Op::JumpBelowConstant(a, when, to, b) => jump_if!((number!(a) < b) == when, to),
                    Op::JumpAboveConstant(a, when, to, b) => jump_if!((number!(a) > b) == when, to),
                    Op::JumpSameWord(a, b, when, to) => {
                        jump_if!((word!(a) == word!(b)) == when, to)
                    }
                    Op::JumpEqualBoxes(a, b, when, to) => {
                        let (a, b) = (attempt!(memory.get(a)), attempt!(memory.get(b)));
                        let are_equal = a.equals(b, &memory.meter.effort);
                        settle!();
                        jump_if!(are_equal == when, to);
                    }
                    Op::JumpUnlessNull(value, to) => {
                        jump_if!(!matches!(memory.boxes[usize::from(value)], Value::Null), to)
                    }
                    Op::Loop(to) => {
                        spend!(1);
                        next = to as usize;
                    }
                    Op::Count(counter, end, to) => {
                        spend!(1);
                        let count = number!(counter) + 1.0;
                        word!(counter) = count.to_bits();
                        jump_if!(count < number!(end), to);
                    }
                    Op::Next(item, list, counter, plain, to) => {
                        let items = &attempt!(as_list(&memory.boxes[usize::from(list)])).items;
                        let Some(value) = items.get(word!(counter) as usize) else { continue };
                        spend!(1);
                        word!(counter) += 1;
                        match (plain, value) {
                            (Some(Plain::Number), Value::Number(number)) => {
                                word!(item) = number.to_bits()
                            }
                            (Some(plain), _) => attempt!(value.to_words(plain, &mut run!(item))),
                            (None, _) => memory.put(item, value.clone()),
                        }
                        next = to as usize;
                    }
                    Op::Spend(operations) => spend!(operations.into()),
                    Op::Probe(probe) => {
                        host.count(probe as usize);
                        if host.wants_pauses() {
                            pause(
                                host,
                                program,
                                Frame { next: next as u32, ..frame },
                                &self.frames,
                                memory.fields,
                            );
                        }
                    }

                    Op::Call(callee, first_word, first_box) => {
                        spend!(1);
                        let is_too_deep = self.frames.len() + 2 > limits.call_depth;
                        attempt!(if is_too_deep {
                            Err(too_deep(limits.call_depth))
                        } else {
                            Ok(())
                        });
                        self.frames.push(Frame { next: next as u32, ..frame });
                        frame = Frame {
                            function: callee,
                            next: 0,
                            words: frame.words + usize::from(first_word),
                            boxes: frame.boxes + usize::from(first_box),
                        };
                        break;
                    }
                    Op::CallHost(slot, first_word, first_box) => {
                        call_host!(slot, first_word, first_box)
                    }
                    Op::CallHostCharged(slot, first_word, first_box, count, has_boxed_result) => {
                        for argument in &memory.boxes[usize::from(first_box)..][..count.into()] {
                            memory.meter.charge_argument(argument);
                        }
                        call_host!(slot, first_word, first_box);
                        if has_boxed_result {
                            memory.meter.charge_result(&memory.boxes[usize::from(first_box)]);
                        }
                        memory.meter.estimate += host.take_growth();
                        settle!();
                    }
                    Op::Ask(request, word, first_box, count) => {
                        let request = &function.requests[usize::from(request)];
                        attempt!(requests::ask(
                            request,
                            host,
                            &mut word!(word),
                            &mut memory,
                            (first_box, count)
                        ));
                        settle!();
                    }
                    Op::ReturnWord(from) => {
                        words[0] = word!(from);
                        leave!(0)
                    }
                    Op::Return(from, width) => {
                        (0..width.into()).for_each(|at: u16| word!(at) = word!(from + at));
                        leave!(0)
                    }
                    Op::ReturnBox(from) => {
                        memory.boxes.swap(0, from.into());
                        leave!(1)
                    }
                }
            }
        }
    }
}

/// Computes `%`, with a fast path for the positive whole numbers that scripts mostly use. The
/// library's version is slow for those.
#[inline]
fn remainder(a: f64, b: f64) -> f64 {
    match (a as i32, b as i32) {
        (whole @ 1.., by @ 1..) if f64::from(whole) == a && f64::from(by) == b => {
            f64::from(whole % by)
        }
        _ => a % b,
    }
}

#[cold]
fn too_deep(limit: usize) -> Fault {
    Fault::new(FaultKind::CallDepthExceeded, format!("calls are nested more than {limit} deep"))
}

#[cold]
fn null_reference() -> Fault {
    Fault::new(FaultKind::NullReference, "this is null, so it has no members")
}
