use gullin_decay::{Api, Carried, Fault, FaultKind, Scope, Tagged, Type, Value};
use gullin_sim::{Tween, Tweens};
use gullin_world::{Easing, Problem, one_of};

use super::support::Text;
use crate::game::Game;

/// The names of the tween types, indexed by how many numbers the tween moves. Index 0 is the type
/// of any tween.
const NAMES: [&str; 5] = ["TweenHandle", "NumberTween", "Vec2Tween", "Vec3Tween", "ColorTween"];

struct Ticket<const N: usize>(u64);

type Any = Ticket<0>;

impl<const N: usize> Tagged for Ticket<N> {
    fn ty() -> Type {
        Type::Reference(NAMES[N], (N > 0).then_some(NAMES[0]))
    }

    fn from_value(value: Value) -> Result<Self, Fault> {
        match value {
            Value::Ticket(name, number) if name == NAMES[N] || N == 0 && NAMES.contains(&name) => {
                Ok(Self(number))
            }
            other => Err(other.is_not(FaultKind::Host, &format!("a `{}`", NAMES[N]))),
        }
    }

    fn into_value(self) -> Result<Value, Fault> {
        Ok(Value::Ticket(NAMES[N], self.0))
    }
}

pub(super) fn declare(api: &mut Api<Game>) {
    let doc = "A tween belongs to the script that made it, moves on before each of that script's later updates, and goes when it does. \
               `easing` is `\"linear\"`, `\"ease\"`, `\"ease-in\"`, `\"ease-out\"` or `\"ease-in-out\"`. A run can keep 8,192.";
    let scope = api.scope(Scope::GLOBAL, "Tween", doc);
    api.name_type(<Any as Tagged>::ty(), &[]);
    kind::<f64, 1>(
        api,
        scope,
        ["number(from, to, duration, easing)", "number_value(tween)"],
        |number| [number],
        |[number]| number,
    );
    kind::<_, 2>(
        api,
        scope,
        ["vec2(from, to, duration, easing)", "vec2_value(tween)"],
        |vector| vector,
        |vector| vector,
    );
    kind::<_, 3>(
        api,
        scope,
        ["vec3(from, to, duration, easing)", "vec3_value(tween)"],
        |vector| vector,
        |vector| vector,
    );
    kind::<_, 4>(
        api,
        scope,
        ["color(from, to, duration, easing)", "color_value(tween)"],
        |colour| colour,
        |colour| colour,
    );

    let doc = "From 0 to 1 through the current play, before easing.";
    api.query(scope, "progress(tween)", doc, |game, (ticket,): (Any,)| {
        Ok(tween(game, ticket.0)?.progress())
    });
    let mut flag = |signature, doc, read: fn(&Tween) -> bool| {
        api.query(scope, signature, doc, move |game, (ticket,): (Any,)| {
            tween(game, ticket.0).map(read)
        })
    };
    flag(
        "is_done(tween)",
        "Whether it has played to its end. A cancelled one has not.",
        Tween::is_done,
    );
    flag("is_paused(tween)", "Whether it waits for `resume`.", |tween| tween.paused);
    flag("is_cancelled(tween)", "Whether it waits for `restart`.", |tween| tween.cancelled);
    let mut order = |signature, doc, change: fn(&mut Tween)| {
        api.command(scope, signature, doc, move |game, (ticket,): (Any,)| {
            tween_mut(game, ticket.0).map(change)
        })
    };
    order("pause(tween)", "Holds it.", |tween| tween.paused = true);
    order("resume(tween)", "Undoes a pause, but not a cancel.", |tween| tween.paused = false);
    order("cancel(tween)", "Freezes its value.", |tween| tween.cancelled = true);
    order("restart(tween)", "Plays it again, from the start of its delay.", Tween::restart);
    api.command(
        scope,
        "dispose(tween)",
        "Lets it go. Using it afterwards is an error.",
        |game, (ticket,): (Any,)| {
            tween(game, ticket.0)?;
            game.sim.tweens.remove(ticket.0);
            Ok(())
        },
    );
    api.command(
        scope,
        "set_delay(tween, seconds)",
        "Holds its first value this long.",
        |game, (ticket, delay): (Any, f64)| {
            tween_mut(game, ticket.0)?.delay = seconds(delay)?;
            Ok(())
        },
    );
    api.command(
        scope,
        "set_loops(tween, count)",
        "Plays it this many times, or with 0 for ever.",
        |game, (ticket, count): (Any, f64)| {
            let bad = || Fault::host(format!("expected a whole number from 0, found {count}"));
            tween_mut(game, ticket.0)?.loops = Some(count)
                .filter(|count| *count >= 0.0 && count.fract() == 0.0)
                .ok_or_else(bad)?;
            Ok(())
        },
    );
    api.command(
        scope,
        "set_yoyo(tween, on)",
        "Makes every other play run backward.",
        |game, (ticket, on): (Any, bool)| tween_mut(game, ticket.0).map(|tween| tween.yoyo = on),
    );
    api.command(
        scope,
        "after(tween, previous)",
        "Holds it until the step after another is done.",
        |game, (ticket, previous): (Any, Any)| {
            tween(game, ticket.0).and(tween(game, previous.0))?;
            game.sim
                .tweens
                .chain(ticket.0, previous.0)
                .then_some(())
                .ok_or_else(|| Fault::host("a tween cannot wait for itself"))
        },
    );
}

fn kind<T: Carried, const N: usize>(
    api: &mut Api<Game>,
    scope: Scope,
    [make, read]: [&'static str; 2],
    split: fn(T) -> [f64; N],
    join: fn([f64; N]) -> T,
) {
    api.name_type(<Ticket<N> as Tagged>::ty(), &[]);
    api.command(
        scope,
        make,
        "Starts one.",
        move |game, (from, to, duration, easing): (T, T, f64, Text)| {
            let ends = [split(from), split(to)]
                .map(|end| std::array::from_fn(|at| end.get(at).copied().unwrap_or(0.0)));
            start(game, ends, duration, &easing).map(Ticket::<N>)
        },
    );
    api.query(scope, read, "Its value now.", move |game, (ticket,): (Ticket<N>,)| {
        let value = tween(game, ticket.0)?.value();
        Ok(join(std::array::from_fn(|at| value[at])))
    });
}

fn start(game: &mut Game, ends: [[f64; 4]; 2], duration: f64, easing: &str) -> Result<u64, Fault> {
    if !ends.as_flattened().iter().all(|number| number.is_finite()) {
        return Err(Fault::host("both ends must be finite"));
    }
    let easing = easing_named(easing).map_err(super::support::refusal)?;
    let (tween, slot) = (Tween::new(ends, seconds(duration)?, easing), game.slot()?);
    let owner = game
        .scripts
        .at(slot)
        .ok_or_else(|| Fault::host("this script's entity is gone, so nothing could own it"))?;
    let full = || {
        Fault::host(format!(
            "{} tweens are already kept; `Tween.dispose` those that are finished with",
            Tweens::MOST
        ))
    };
    Ok(*owner.tweens.push_mut(game.sim.tweens.add(tween).ok_or_else(full)?))
}

fn seconds(seconds: f64) -> Result<f64, Fault> {
    Some(seconds)
        .filter(|seconds| (0.0..f64::INFINITY).contains(seconds))
        .ok_or_else(|| Fault::host(format!("expected a finite time from 0, found {seconds}")))
}

fn tween(game: &Game, number: u64) -> Result<&Tween, Fault> {
    game.sim.tweens.get(number).ok_or_else(disposed)
}

fn tween_mut(game: &mut Game, number: u64) -> Result<&mut Tween, Fault> {
    game.sim.tweens.get_mut(number).ok_or_else(disposed)
}

fn disposed() -> Fault {
    Fault::host("this tween has been disposed of, or the script that made it is gone")
}

pub(crate) fn easing_named(name: &str) -> Result<Easing, Problem> {
    let found = Easing::NAMES.into_iter().find(|(known, _)| *known == name);
    found.map(|(_, easing)| easing).ok_or_else(|| {
        Problem::invalid(format!("there is no easing `{name}`"))
            .maybe_help(one_of(name, Easing::NAMES.iter().map(|(known, _)| *known)))
    })
}
