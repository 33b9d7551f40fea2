//! Reaching tagged values where they are held.

use super::meter::Meter;
use crate::bytecode::{Function, Held, Reg};
use crate::tree::Step;
use crate::value::depth_once_nested;
use crate::{Fault, FaultKind, List, Value};

/// The tagged values that one call can see.
pub(super) struct Memory<'a> {
    pub(super) boxes: &'a mut [Value],
    pub(super) fields: &'a mut [Value],
    pub(super) function: &'a Function,
    pub(super) meter: &'a mut Meter,
}

impl Memory<'_> {
    #[inline(always)]
    pub(super) fn get(&self, held: Held) -> Result<&Value, Fault> {
        match held {
            Held::Box(register) => Ok(&self.boxes[usize::from(register)]),
            Held::Field(field) => Ok(&self.fields[usize::from(field)]),
            Held::Constant(constant) => Ok(&self.function.constants[usize::from(constant)]),
            Held::Path(path) => self.follow(path),
        }
    }

    /// Returns a place for writing. `depth` is how deeply the value that will be written nests.
    #[inline(always)]
    pub(super) fn place(&mut self, held: Held, depth: u16) -> Result<&mut Value, Fault> {
        Ok(self.place_and_meter(held, depth)?.0)
    }

    /// Like [`place`](Self::place), but also returns the meter, for a caller that has more to
    /// charge.
    #[inline(always)]
    pub(super) fn place_and_meter(
        &mut self,
        held: Held,
        depth: u16,
    ) -> Result<(&mut Value, &mut Meter), Fault> {
        match held {
            Held::Box(register) => Ok((&mut self.boxes[usize::from(register)], self.meter)),
            Held::Field(field) => Ok((&mut self.fields[usize::from(field)], self.meter)),
            Held::Constant(_) => Err(Fault::new(FaultKind::Immutable, "a constant cannot change")),
            Held::Path(path) => self.follow_to_change(path, depth),
        }
    }

    /// Returns how deeply a place will nest once it holds `value` `levels` levels down, or fails if
    /// that is too deep.
    pub(super) fn depth_with(&self, held: Held, value: &Value, levels: u16) -> Result<u16, Fault> {
        let above = if let Held::Path(path) = held {
            self.function.paths[usize::from(path)].1.len() as u16
        } else {
            0
        };
        Ok(depth_once_nested(value, above + levels)? - above)
    }

    #[inline]
    pub(super) fn take(&mut self, register: Reg) -> Value {
        std::mem::take(&mut self.boxes[usize::from(register)])
    }

    #[inline]
    pub(super) fn put(&mut self, register: Reg, value: Value) {
        self.boxes[usize::from(register)] = value;
    }

    pub(super) fn take_run(&mut self, first: Reg, count: usize) -> Vec<Value> {
        self.boxes[usize::from(first)..][..count].iter_mut().map(std::mem::take).collect()
    }

    #[inline(always)]
    pub(super) fn item(&self, held: Held, index: f64) -> Result<&Value, Fault> {
        let items = &as_list(self.get(held)?)?.items;
        Ok(&items[List::position(index, items.len())?])
    }

    #[inline(always)]
    pub(super) fn list_mut(&mut self, held: Held, depth: u16) -> Result<&mut List, Fault> {
        match self.place_and_meter(held, depth)? {
            (Value::List(list), meter) => Ok(meter.own_list(list)),
            (other, _) => Err(other.is_not(FaultKind::NotACollection, "a list")),
        }
    }

    fn follow(&self, path: u16) -> Result<&Value, Fault> {
        let (root, steps) = &self.function.paths[usize::from(path)];
        steps.iter().try_fold(self.get(*root)?, |value, step @ (shape, field)| match value {
            Value::Struct(record) if record.shape() == shape => Ok(&record.fields[*field]),
            other => Err(no_member(other, step)),
        })
    }

    fn follow_to_change(
        &mut self,
        path: u16,
        depth: u16,
    ) -> Result<(&mut Value, &mut Meter), Fault> {
        let (root, steps) = &self.function.paths[usize::from(path)];
        let (mut value, meter) = self.place_and_meter(*root, 0)?;
        for (below, step @ (shape, field)) in (1..=steps.len() as u16).rev().zip(steps) {
            if !matches!(value, Value::Struct(record) if record.shape() == shape) {
                return Err(no_member(value, step));
            }
            if let Value::Struct(record) = value {
                let record = meter.own_record(record);
                record.depth = record.depth.max(depth + below);
                value = &mut record.fields[*field];
            }
        }
        Ok((value, meter))
    }
}

#[inline(always)]
pub(super) fn as_list(value: &Value) -> Result<&List, Fault> {
    if let Value::List(list) = value {
        Ok(list)
    } else {
        Err(value.is_not(FaultKind::NotACollection, "a list"))
    }
}

#[cold]
fn no_member(value: &Value, (shape, field): &Step) -> Fault {
    match value {
        Value::Null => Fault::new(
            FaultKind::NullReference,
            format!("this is null, so it has no `{}`", shape.fields[*field]),
        ),
        other => other.is_not(FaultKind::NotAReference, &format!("a `{}`", shape.name)),
    }
}
