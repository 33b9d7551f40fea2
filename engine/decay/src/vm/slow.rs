//! The instructions that build tagged values, and the methods of lists and maps.

use std::sync::Arc;

use super::boxed;
use super::memory::{Memory, as_list};
use super::meter::Meter;
use crate::bytecode::{Held, Reg, Slow};
use crate::tree::Method;
use crate::value::{ENTRY_BYTES, Effort, HEADER_BYTES, ITEM_BYTES, LONGEST_LIST, too_long};
use crate::{Fault, FaultKind, List, Map, Tagged, Value};

impl Memory<'_> {
    #[inline(never)]
    pub(super) fn run(&mut self, op: &Slow) -> Result<(), Fault> {
        let (to, value) = match *op {
            Slow::CheckText(text) => return boxed::check_text(self.get(Held::Box(text))?),
            Slow::Arithmetic(to, a, b, operator) => {
                (to, boxed::arithmetic(operator, self.get(a)?, self.get(b)?)?)
            }
            Slow::Negate(to, from) => (to, boxed::negate(self.get(from)?)?),
            Slow::Index(to, collection, key) => {
                (to, index(self.get(collection)?, self.get(key)?, &self.meter.effort)?.clone())
            }
            Slow::List(to, first, count) => {
                let items = self.take_run(first, count.into());
                if items.len() > LONGEST_LIST {
                    return Err(too_long());
                }
                (to, Value::list(items)?)
            }
            Slow::Map(to, first, count) => {
                let (mut map, mut parts) =
                    (Map::default(), self.take_run(first, count.into()).into_iter());
                while let Some((key, value)) = parts.next().zip(parts.next()) {
                    map.insert(key, value, &self.meter.effort)?;
                }
                (to, Value::Map(Arc::new(map)))
            }
            Slow::Struct(to, first, shape) => {
                let shape = &self.function.shapes[usize::from(shape)];
                (to, shape.record(self.take_run(first, shape.fields.len()))?)
            }
            Slow::Method(to, receiver, first, method) if method.changes() => {
                (to, self.change(receiver, first, method)?)
            }
            Slow::Method(to, receiver, first, method) => (to, self.ask(receiver, first, method)?),
            Slow::Fail(fault) => return Err(self.function.faults[usize::from(fault)].clone()),
        };
        let is_new = matches!(
            op,
            Slow::Arithmetic(..)
                | Slow::List(..)
                | Slow::Map(..)
                | Slow::Struct(..)
                | Slow::Method(.., Method::Keys | Method::Values)
        );
        if is_new {
            self.meter.charge_new(&value);
        }
        self.put(to, value);
        Ok(())
    }

    fn arguments(&mut self, first: Reg, method: Method) -> [Value; 2] {
        let count = match method {
            Method::Get | Method::Store | Method::Insert => 2,
            Method::Contains
            | Method::IndexOf
            | Method::Push
            | Method::RemoveAt
            | Method::Remove
            | Method::SortBy
            | Method::SortByField
            | Method::Sibling => 1,
            _ => 0,
        };
        [0, 1].map(|at| if at < count { self.take(first + at) } else { Value::Unit })
    }

    fn ask(&mut self, receiver: Held, first: Reg, method: Method) -> Result<Value, Fault> {
        let [a, b] = self.arguments(first, method);
        let effort = &self.meter.effort;
        Ok(match (method, self.get(receiver)?) {
            (Method::Contains, Value::Map(map)) => Value::Bool(map.get(&a, effort).is_some()),
            (Method::Get, Value::Map(map)) => map.get(&a, effort).cloned().unwrap_or(b),
            (Method::Keys, Value::Map(map)) => {
                Value::list(map.entries().map(|(key, _)| key.clone()).collect())?
            }
            (Method::Values, Value::Map(map)) => {
                Value::list(map.entries().map(|(_, value)| value.clone()).collect())?
            }
            (Method::Contains, other) => Value::Bool(as_list(other)?.find(&a, effort).is_some()),
            (Method::IndexOf, other) => {
                Value::Number(as_list(other)?.find(&a, effort).map_or(-1.0, |at| at as f64))
            }
            (Method::Position, Value::Variant(variant)) => Value::Number(variant.position() as f64),
            (Method::Sibling, Value::Variant(first)) => {
                let (of, position) = (first.of(), position(&a, usize::MAX).ok());
                position.and_then(|position| of.values().nth(position)).ok_or_else(|| {
                    Fault::new(
                        FaultKind::IndexOutOfRange,
                        format!(
                            "`Game.set` left {a} here, and no `{}` is at that position",
                            of.name
                        ),
                    )
                })?
            }
            (Method::Position, other) => {
                return Err(other.is_not(FaultKind::NotANumber, "a variant"));
            }
            (_, other) => return Err(other.is_not(FaultKind::NotACollection, "a map")),
        })
    }

    fn change(&mut self, receiver: Held, first: Reg, method: Method) -> Result<Value, Fault> {
        let [a, b] = self.arguments(first, method);
        let depth = self.depth_with(receiver, &a, 1)?.max(self.depth_with(receiver, &b, 1)?);
        let (place, meter) = self.place_and_meter(receiver, depth)?;
        match (method, place) {
            (Method::Store, Value::Map(map)) => {
                meter.estimate += ENTRY_BYTES;
                meter.own_map(map).insert(a, b, &meter.effort)?;
            }
            (Method::Remove, Value::Map(map)) => {
                return Ok(Value::Bool(meter.own_map(map).remove(&a, &meter.effort)));
            }
            (Method::Clear, Value::Map(map)) => {
                meter.estimate += HEADER_BYTES;
                *map = Arc::default();
            }
            (Method::Remove, other) => return Err(other.is_not(FaultKind::NotACollection, "a map")),
            (_, Value::List(list)) => {
                let list = meter.own_list(list);
                list.depth = list.depth.max(depth);
                return change_list(list, method, [a, b], meter);
            }
            (_, other) => return Err(other.is_not(FaultKind::NotACollection, "a list or a map")),
        }
        Ok(Value::Unit)
    }
}

fn change_list(
    list: &mut List,
    method: Method,
    [a, b]: [Value; 2],
    meter: &mut Meter,
) -> Result<Value, Fault> {
    let length = list.items.len();
    match method {
        Method::Store => list.items[position(&a, length)?] = b,
        Method::Push => {
            list.require_room()?;
            meter.estimate += ITEM_BYTES;
            list.items.push(a);
        }
        Method::Insert => {
            list.require_room()?;
            meter.estimate += ITEM_BYTES;
            list.insert(position(&a, length + 1)?, b, &meter.effort);
        }
        Method::Pop if length == 0 => {
            return Err(Fault::new(FaultKind::EmptyList, "the list is empty"));
        }
        Method::Pop => return Ok(list.remove(length - 1, &meter.effort)),
        Method::RemoveAt => return Ok(list.remove(position(&a, length)?, &meter.effort)),
        Method::Sort => list.sort(&meter.effort)?,
        Method::SortBy => list.sort_by(as_list(&a)?.items(), &meter.effort)?,
        Method::SortByField => {
            list.sort_by_field(&<Arc<str> as Tagged>::from_value(a)?, &meter.effort)?;
        }
        Method::Reverse => {
            meter.effort.add(length);
            list.items.reverse();
        }
        _ => list.clear(),
    }
    Ok(Value::Unit)
}

fn index<'v>(collection: &'v Value, key: &Value, effort: &Effort) -> Result<&'v Value, Fault> {
    match collection {
        Value::List(list) => Ok(&list.items[position(key, list.items.len())?]),
        Value::Map(map) => map.get(key, effort).ok_or_else(|| {
            Fault::new(
                FaultKind::MissingKey,
                format!("the map has no key `{key}`; `get` takes a fallback"),
            )
        }),
        other => Err(other.is_not(FaultKind::NotACollection, "a list or a map")),
    }
}

fn position(index: &Value, limit: usize) -> Result<usize, Fault> {
    match index {
        Value::Number(index) => List::position(*index, limit),
        other => Err(other.is_not(FaultKind::IndexNotANumber, "a number as a position")),
    }
}
