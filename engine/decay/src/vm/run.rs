//! The interpreter's loop.

use super::{Frame, Instance, Machine, WINDOW, boxed, reserve};
use crate::api::Registers;
use crate::bytecode::Op;
use crate::{Api, Fault, FaultKind, Program, RuntimeError, Value};

impl Machine {
    pub(super) fn run<H>(
        &mut self,
        program: &Program,
        api: &Api<H>,
        host: &mut H,
        Instance { this, fields }: Instance<'_>,
        mut frame: Frame,
    ) -> Result<(), RuntimeError> {
        let limits = self.limits;
        let mut budget = limits.operations;
        // Once round for each call and each return.
        loop {
            let function = &program.functions[frame.function as usize];
            reserve(&mut self.words, &mut self.boxes, frame, function.boxes);
            let words: &mut [u64; WINDOW] = self.words[frame.words..]
                .first_chunk_mut()
                .expect("a whole window was just reserved");
            let boxes = &mut self.boxes[frame.boxes..];
            let (code, mut next) = (function.code.as_slice(), frame.next as usize);

            macro_rules! word {
                ($register:expr) => {
                    words[usize::from($register)]
                };
            }
            macro_rules! boxed {
                ($register:expr) => {
                    boxes[usize::from($register)]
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
                            });
                        }
                    }
                };
            }
            macro_rules! spend {
                ($operations:expr) => {
                    budget = attempt!(
                        budget
                            .checked_sub($operations)
                            .ok_or_else(|| over_budget(limits.operations))
                    )
                };
            }
            macro_rules! jump_if {
                ($test:expr, $to:expr) => {
                    if $test {
                        next = $to as usize;
                    }
                };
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
                    Op::Remainder(to, a, b) => word!(to) = (number!(a) % number!(b)).to_bits(),
                    Op::AddConstant(to, a, b) => word!(to) = (number!(a) + b).to_bits(),
                    Op::MultiplyConstant(to, a, b) => word!(to) = (number!(a) * b).to_bits(),
                    Op::Negate(to, from) => word!(to) = (-number!(from)).to_bits(),
                    Op::CheckNotNull(entity) => {
                        attempt!(if word!(entity) == 0 { Err(null_reference()) } else { Ok(()) })
                    }

                    Op::Constant(to, index) => {
                        boxed!(to) = function.constants[index as usize].clone()
                    }
                    Op::MoveBox(to, from) => boxed!(to) = boxed!(from).clone(),
                    Op::Box(to, from, plain) => {
                        boxed!(to) = Value::from_words(plain, &words[from.into()..])
                    }
                    Op::Unbox(to, from, plain) => {
                        attempt!(boxed!(from).to_words(plain, &mut words[to.into()..]))
                    }
                    Op::CheckText(text) => attempt!(boxed::check_text(&boxed!(text))),
                    Op::BoxedArithmetic(to, a, b, operator) => {
                        boxed!(to) = attempt!(boxed::arithmetic(operator, &boxed!(a), &boxed!(b)));
                    }
                    Op::BoxedNegate(to, from) => {
                        boxed!(to) = attempt!(boxed::negate(&boxed!(from)))
                    }

                    Op::GetField(to, field) => boxed!(to) = fields[field as usize].clone(),
                    Op::SetField(field, from) => fields[field as usize] = boxed!(from).clone(),
                    Op::GetPlainField(to, field, plain) => {
                        attempt!(fields[field as usize].to_words(plain, &mut words[to.into()..]));
                    }
                    Op::SetPlainField(field, from, plain) => {
                        fields[field as usize] = Value::from_words(plain, &words[from.into()..]);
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
                    Op::JumpSameWord(a, b, when, to) => {
                        jump_if!((word!(a) == word!(b)) == when, to)
                    }
                    Op::JumpEqualBoxes(a, b, when, to) => {
                        jump_if!((boxed!(a) == boxed!(b)) == when, to)
                    }
                    Op::JumpUnlessNull(value, to) => {
                        jump_if!(!matches!(boxed!(value), Value::Null), to)
                    }
                    Op::Loop(to) => {
                        spend!(1);
                        next = to as usize;
                    }
                    Op::Count(counter, end, to) => {
                        spend!(1);
                        word!(counter) = (number!(counter) + 1.0).to_bits();
                        jump_if!(number!(counter) < number!(end), to);
                    }
                    Op::Spend(operations) => spend!(operations.into()),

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
                        let (native, path) = &api.natives[slot as usize];
                        let mut registers = Registers::new(
                            &mut words[first_word.into()..],
                            &mut boxes[first_box.into()..],
                        );
                        attempt!(
                            native(host, &mut registers).map_err(|fault| fault.in_member(path))
                        );
                    }
                    op @ (Op::Return(..) | Op::ReturnBox(_)) => {
                        match op {
                            Op::Return(from, width) => {
                                (0..width.into()).for_each(|at: u16| word!(at) = word!(from + at))
                            }
                            Op::ReturnBox(from) => boxes.swap(0, from.into()),
                            _ => {}
                        }
                        let Some(caller) = self.frames.pop() else { return Ok(()) };
                        frame = caller;
                        break;
                    }
                    Op::Fail(index) => attempt!(Err(function.faults[index as usize].clone())),
                }
            }
        }
    }
}

#[cold]
fn over_budget(limit: u64) -> Fault {
    let message = format!("one call ran more than {limit} operations; this loop may never end");
    Fault::new(FaultKind::OperationBudgetExceeded, message)
}

#[cold]
fn too_deep(limit: usize) -> Fault {
    Fault::new(FaultKind::CallDepthExceeded, format!("calls are nested more than {limit} deep"))
}

#[cold]
fn null_reference() -> Fault {
    Fault::new(FaultKind::NullReference, "this is null, so it has no members")
}
