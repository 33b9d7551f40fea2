//! Enforces the limits on scripts' memory, on their work on large values, and on their time.
//!
//! Every instruction that may allocate adds to an estimate, which is never less than what scripts
//! really hold. Memory is counted exactly only when the estimate passes the limit. So a script
//! fails on the very instruction that takes it past the limit, whenever the last exact count
//! happened to be.

use std::sync::Arc;

use super::Limits;
use crate::value::{ENTRY_BYTES, Effort, HEADER_BYTES, ITEM_BYTES};
use crate::{Census, Fault, FaultKind, Host, List, Map, Overrun, Record, Value};

/// The stop signal is polled after this many operations.
const OPERATIONS_A_POLL: u64 = 1024;

/// The stop signal is also polled after this many items are copied, compared or searched.
const ITEMS_A_POLL: u64 = 16_384;

/// The stop signal is also polled after this many calls to or from the host.
const CALLS_A_POLL: u32 = 32;

/// The most bytes that a host needs in order to keep an argument, beyond the argument's own size.
const KEEPING_BYTES: u64 = 256;

/// Says whether the call in progress should be abandoned.
pub type StopSignal = Box<dyn FnMut() -> bool + Send + Sync>;

#[derive(Default)]
pub(super) struct Meter {
    /// An upper bound on the bytes that scripts hold.
    pub(super) estimate: u64,
    pub(super) should_stop: Option<StopSignal>,
    pub(super) effort: Effort,
    limits: Limits,
    /// The count of items at which the meter must next be settled.
    effort_due: u64,
    calls_since_poll: u32,
    /// The operations in this call's budget that have not been handed to the interpreter yet.
    pub(super) operations_in_reserve: u64,
}

impl Meter {
    /// Starts metering an outermost call, and returns the first share of its budget of operations.
    #[inline]
    pub(super) fn begin_call(&mut self, limits: Limits) -> u64 {
        self.limits = limits;
        self.effort = Effort::up_to(limits.items);
        self.effort_due = ITEMS_A_POLL.min(limits.items);
        self.share_out(limits.operations)
    }

    /// Spends `wanted` operations when only `left` remain of the interpreter's share, and returns
    /// the next share. It fails if the call's whole budget has run out.
    #[cold]
    pub(super) fn next_share(
        &mut self,
        left: u64,
        wanted: u64,
        host: &mut impl Host,
    ) -> Result<u64, Fault> {
        let Some(left) = (left + self.operations_in_reserve).checked_sub(wanted) else {
            let limit = self.limits.operations;
            let message =
                format!("one call ran more than {limit} operations; this loop may never end");
            return Err(Fault::new(FaultKind::OperationBudgetExceeded, message));
        };
        self.poll(host)?;
        Ok(self.share_out(left))
    }

    #[inline]
    fn share_out(&mut self, operations: u64) -> u64 {
        let share = operations.min(OPERATIONS_A_POLL);
        self.operations_in_reserve = operations - share;
        share
    }

    /// Counts a call to or from the host. Such a call may take any length of time, so the stop
    /// signal is polled often.
    #[inline(always)]
    pub(super) fn count_call(&mut self, host: &mut impl Host) -> Result<(), Fault> {
        self.calls_since_poll += 1;
        if self.calls_since_poll < CALLS_A_POLL { Ok(()) } else { self.poll(host) }
    }

    #[cold]
    fn poll(&mut self, host: &mut impl Host) -> Result<(), Fault> {
        self.calls_since_poll = 0;
        if self.should_stop.as_mut().is_some_and(|should_stop| should_stop()) {
            return Err(host.overrun(Overrun::Time));
        }
        Ok(())
    }

    /// Whether the meter must be [settled](Self::settle) before the next instruction.
    #[inline(always)]
    pub(super) fn is_due(&self) -> bool {
        self.estimate > self.limits.memory || self.effort.items() > self.effort_due
    }

    /// Checks every limit, and fails if one has been exceeded. `in_use` is the values that scripts
    /// hold and that the host does not count.
    #[cold]
    pub(super) fn settle(
        &mut self,
        host: &mut impl Host,
        in_use: [&[Value]; 3],
    ) -> Result<(), Fault> {
        if self.effort.is_spent() {
            return Err(host.overrun(Overrun::Items(self.limits.items)));
        }
        self.effort_due = (self.effort.items() + ITEMS_A_POLL).min(self.limits.items);
        if self.estimate > self.limits.memory {
            let mut census = Census::default();
            host.count_held(&mut census);
            for values in in_use {
                census.add_all(values);
            }
            self.estimate = census.bytes();
            if self.estimate > self.limits.memory {
                return Err(host.overrun(Overrun::Memory(self.limits.memory)));
            }
        }
        self.poll(host)
    }

    /// Charges for a value that has just been made out of parts that were there already.
    #[inline]
    pub(super) fn charge_new(&mut self, value: &Value) {
        self.estimate += value.own_bytes();
        match value {
            Value::Text(text) => self.effort.add_text(text),
            Value::List(list) => self.effort.add(list.items().len()),
            Value::Map(map) => self.effort.add(map.entries().len()),
            Value::Struct(record) => self.effort.add(record.fields().len()),
            _ => {}
        }
    }

    /// Charges for a value that the host is given, and so may read through, copy and keep.
    #[inline]
    pub(super) fn charge_argument(&mut self, argument: &Value) {
        self.charge_keeping();
        if let Value::Text(_) = argument {
            self.charge_new(argument);
        }
    }

    /// Charges for the host's own record of something that it is asked to keep.
    #[inline]
    pub(super) fn charge_keeping(&mut self) {
        self.estimate += KEEPING_BYTES;
    }

    /// Charges for a value from the host, all of which may be new.
    #[inline]
    pub(super) fn charge_result(&mut self, result: &Value) {
        self.charge_new(result);
        if let Value::List(_) | Value::Map(_) | Value::Struct(_) = result {
            let mut census = Census::default();
            census.add(result);
            self.estimate += census.bytes() - result.own_bytes();
        }
    }

    /// A list that is about to change. If anything else holds it, it is copied first.
    #[inline(always)]
    pub(super) fn own_list<'a>(&mut self, list: &'a mut Arc<List>) -> &'a mut List {
        if Arc::strong_count(list) > 1 {
            self.charge_copy(list.items().len(), ITEM_BYTES);
        }
        Arc::make_mut(list)
    }

    /// Returns a map that is about to change, after copying it if anything else holds it.
    pub(super) fn own_map<'a>(&mut self, map: &'a mut Arc<Map>) -> &'a mut Map {
        if Arc::strong_count(map) > 1 {
            self.charge_copy(map.entries().len(), ENTRY_BYTES);
        }
        Arc::make_mut(map)
    }

    /// Returns a struct that is about to change, after copying it if anything else holds it.
    #[inline]
    pub(super) fn own_record<'a>(&mut self, record: &'a mut Arc<Record>) -> &'a mut Record {
        if Arc::strong_count(record) > 1 {
            self.charge_copy(record.fields().len(), ITEM_BYTES);
        }
        Arc::make_mut(record)
    }

    #[cold]
    fn charge_copy(&mut self, parts: usize, bytes_each: u64) {
        let bytes = parts as u64 * bytes_each;
        self.estimate += HEADER_BYTES + bytes;
        self.effort.add((bytes / ITEM_BYTES) as usize);
    }
}
