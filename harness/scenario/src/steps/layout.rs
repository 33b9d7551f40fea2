//! `layout`: that every text fits, and that every widget is in reach and clear of the others.

use gullin_sim::ui::{LayoutCache, LayoutFault};
use gullin_world::{EntityId, Problem, World};

use super::StepTable;
use crate::action::{Check, Judging};
use crate::descriptor::{Descriptor, Role, keys};
use crate::judge::Judge;
use crate::read::Reader;

const MOST_FAULTS_SHOWN: usize = 50;

keys! {
    /// Checks that no text overflows or is cut off, and that no widget is out of sight or overlaps another.
    layout: bool,
}

pub(super) const STEPS: &[Descriptor] = &[Descriptor::new("layout", Role::Check, read)];

#[derive(Debug)]
struct SoundLayout;

fn read(reader: &mut Reader<'_>, table: &mut StepTable) {
    reader.one(table.layout.layout.take(), |reader, is_wanted| {
        if !is_wanted {
            return Err(Problem::invalid("`layout = false` checks nothing")
                .help("write `layout = true`, or remove the step"));
        }
        reader.add_check(SoundLayout);
        Ok(())
    });
}

impl Check for SoundLayout {
    fn judge<'f>(&'f self, judge: &'f mut Judge<'_, '_>) -> Judging<'f> {
        Box::pin(async move {
            let (world, sim) = (judge.session().world(), judge.session().sim());
            let (faults, checked) = LayoutCache::default().lay_out(world, sim.screen()).faults();
            if checked == 0 {
                let message = "`layout` proves nothing here: no text or widget is showing";
                judge
                    .fail(Problem::invalid(message).help("move it to where the game shows its UI"));
            } else if !faults.is_empty() {
                let shown = faults.iter().take(MOST_FAULTS_SHOWN);
                let mut lines: Vec<_> = shown.map(|fault| describe(*fault, world)).collect();
                if faults.len() > lines.len() {
                    lines.push(format!("... {} in all", faults.len()));
                }
                let (width, height) = (sim.viewport.width(), sim.viewport.height());
                let message =
                    format!("the layout is wrong at {width}x{height}: {}", lines.remove(0));
                judge.fail(lines.into_iter().fold(Problem::invalid(message), Problem::note));
            }
            Ok(())
        })
    }
}

fn describe(fault: LayoutFault, world: &World) -> String {
    let name = |entity: EntityId| format!("`{}`", world.label(entity).escape_debug());
    // Rounding up keeps a fault of less than a pixel from reading as none.
    let pixels = |distance: f64| (distance - 1e-3).ceil();
    match fault {
        LayoutFault::PastBounds(text, share) => {
            let percent = (share * 100.0).ceil();
            format!("the text of {} overflows its `bounds` by {percent}%", name(text))
        }
        LayoutFault::Overflows { text, holder, by } => {
            format!("the text of {} overflows {} by {} px", name(text), name(holder), pixels(by))
        }
        LayoutFault::CutOff(entity, by) => {
            format!(
                "{} is cut off by {} px at the side of its scroll region",
                name(entity),
                pixels(by)
            )
        }
        LayoutFault::OffScreen(entity, by) => {
            format!("{} goes {} px off screen", name(entity), pixels(by))
        }
        LayoutFault::OutsideSafeArea(entity, by) => {
            format!("{} goes {} px outside the safe area", name(entity), pixels(by))
        }
        LayoutFault::Overlap([lower, upper], size) => {
            let (width, height) = (pixels(size.x), pixels(size.y));
            format!("{} and {} overlap by {width}x{height} px", name(lower), name(upper))
        }
    }
}
