//! What scenarios and bots can reach, and games cannot.

use gullin_decay::{Access, Api, Fault, Handle, Scope, Type};
use gullin_draw::{DrawOptions, Drawer};
use gullin_frame::DrawList;
use gullin_sim::Control;
use gullin_world::{AssetId, EntityId, one_of};

use super::support::{Text, handle, refusal};
use super::{lights, text};
use crate::game::{Game, clip_id};
use crate::state::NameKind;
use crate::state::scripts::simple_value;

pub(super) fn declare(api: &mut Api<Game>) {
    let scope = api.restricted_scope(
        Scope::GLOBAL,
        "Test",
        Access::Test,
        "Only scenarios and bots have this.",
    );
    let doc = "The entity with this scene id, or the spawned one that messages call by it, such as `drone#3`. With none, this is an error.";
    api.query(scope, "entity(id)", doc, |game, (id,): (Text,)| {
        let world = &game.world;
        let spawned = || {
            id.contains('#')
                .then(|| world.in_scene().find(|&entity| world.label(entity) == *id))
                .flatten()
        };
        let entity = world.by_scene_id(&id).or_else(spawned).ok_or_else(|| {
            let hint =
                game.world.similar_id(&id).map(|hint| format!("; {hint}")).unwrap_or_default();
            Fault::host(format!("the scene has no entity `{id}`{hint}"))
        })?;
        Ok(handle(entity))
    });
    api.query(
        scope,
        "exists(id)",
        "Whether an entity has this scene id.",
        |game, (id,): (Text,)| {
            let exists = game.world.by_scene_id(&id).is_some();
            game.note_lookup(NameKind::EntityId, &id, exists);
            Ok(exists)
        },
    );
    let doc = "Any field, named as a [`set` edit](edits.md) names it. Two to four numbers are a vector or a colour.";
    api.query(scope, "field(entity, field)", doc, |game, (entity, field): (Handle, Text)| {
        let json = game.world.field(game.entity(entity)?, &field).map_err(refusal)?;
        simple_value(&json, &Type::Unknown).ok_or_else(|| {
            Fault::host(format!("`{field}` is a list or an object: name one value in it"))
        })
    });
    api.query(
        scope,
        "fired(event)",
        "How often an event has been emitted in this run.",
        |game, (name,): (Text,)| {
            let program = &game.code.program;
            let event = program.event(&name).ok_or_else(|| {
                Fault::host(format!(
                    "there is no event `{name}`{}",
                    one_of(&name, program.event_names())
                        .map(|hint| format!("; {hint}"))
                        .unwrap_or_default()
                ))
            })?;
            Ok(game.scripts.fired.get(&event).copied().unwrap_or(0) as f64)
        },
    );
    let doc =
        "How often a clip has been started in this run. One that is not an asset is an error.";
    api.query(scope, "played(clip)", doc, |game, (clip,): (Text,)| {
        plays(game, &clip_id(&clip)).map(|count| count as f64)
    });
    let doc =
        "The volume that a clip was last started at, before its bus's. It is 0 if it never was.";
    api.query(scope, "volume(clip)", doc, |game, (clip,): (Text,)| {
        let clip = clip_id(&clip);
        plays(game, &clip)
            .map(|_| super::support::shortest_decimal(game.sim.audio.last_volume(&clip)))
    });
    api.query(
        scope,
        "looping(clip)",
        "Whether a clip is looping now, and is not paused.",
        |game, (clip,): (Text,)| {
            let clip = clip_id(&clip);
            plays(game, &clip).map(|_| game.sim.audio.is_looping(&clip))
        },
    );
    let doc = "Whether a script has called `Game.quit`. Nothing in the game changes after that.";
    api.query(scope, "has_quit()", doc, |game, ()| Ok(game.sim.has_quit));
    let doc = "Whether every transition of a [stylesheet](styles.md), and every animation that has an end, is over.";
    api.query(scope, "styles_settled()", doc, |game, ()| {
        if game.sim.styles.is_empty() {
            return Err(Fault::host("the project has no stylesheet"));
        }
        Ok(game.sim.styles.have_settled(&game.world))
    });
    api.query(scope, "clipboard()", "What was last copied.", |game, ()| {
        Ok(game.sim.input.clipboard.clone())
    });
    let doc = "Whether it, or anything under it, is drawn within the frame's bounds and is not wholly transparent. What covers it does not count.";
    api.query(scope, "on_screen(entity)", doc, |game, (entity,): (Handle,)| {
        let (entity, mut drawer) = (game.entity(entity)?, game.drawer.0.borrow_mut());
        let list = draw(game, &mut drawer)?;
        let is_under = |bits| {
            std::iter::successors(EntityId::from_bits(bits), |&below| game.world.parent(below))
                .any(|above| above == entity)
        };
        Ok(list.drawn_meshes().any(|mesh| is_under(mesh.source.entity) && list.shows_mesh(mesh))
            || list
                .drawn_quads()
                .any(|quad| is_under(quad.source.entity) && list.leaves_a_mark(&quad)))
    });
    let doc =
        "The id of an entity whose place in the world is not finite, or `\"\"` if there is none.";
    api.query(scope, "non_finite()", doc, |game, ()| {
        Ok(Text::from(
            game.world
                .first_non_finite()
                .map(|entity| game.world.label(entity))
                .unwrap_or_default(),
        ))
    });
    declare_for_effects(api, scope);
    declare_for_bots(api);
    let counts_and_times = [
        "Time.elapsed",
        "Time.delta",
        "Animation.frame",
        "Test.fired",
        "Test.played",
        "Test.flecks",
        "Test.overflow",
    ];
    api.bound(&counts_and_times, gullin_decay::Bounds::NEVER_NEGATIVE);
    api.bound(&["Audio.volume", "Test.volume"], gullin_decay::Bounds::Between(0.0, 1.0));
}

fn plays(game: &Game, clip: &str) -> Result<u64, Fault> {
    let plays = game.sim.audio.plays(clip);
    if plays == 0 {
        game.world
            .assets()
            .source()
            .require_sound(&AssetId::new(clip).map_err(Fault::host)?)
            .map_err(refusal)?;
    }
    Ok(plays)
}

fn declare_for_effects(api: &mut Api<Game>, scope: Scope) {
    let doc = "What it says, with its slots filled and without its tags.";
    api.query(scope, "text(label)", doc, |game, (label,)| text::words(game, label));
    let doc = "How many flecks that it threw are alive, even once it is gone.";
    api.query(scope, "flecks(entity)", doc, |game, (entity,): (Handle,)| {
        let entity = EntityId::from_bits(entity.0).map_or_else(|| game.entity(entity), Ok)?;
        Ok(game.sim.effects.flecks(&game.world).filter(|fleck| fleck.source == entity).count()
            as f64)
    });
    let doc = "How many flecks have had to make way in a full pool.";
    api.query(scope, "overflow()", doc, |game, ()| Ok(game.sim.effects.overflow() as f64));
    let doc = "What the frame multiplies a picture with no normal map by, at a point in the world.";
    api.query(scope, "light(point)", doc, |game, (point,)| {
        lights::lights(game)?;
        let mut drawer = game.drawer.0.borrow_mut();
        let list = draw(game, &mut drawer)?;
        Ok(list
            .lighting
            .at(super::support::point(point)?, f64::MIN_POSITIVE)
            .extend(1.0)
            .to_array())
    });
}

fn draw<'d>(game: &Game, drawer: &'d mut Drawer) -> Result<&'d DrawList, Fault> {
    let list = drawer.draw(&game.world, &game.sim, DrawOptions::new(game.sim.viewport));
    list.map_err(|error| refusal(error.explain(&game.world)))
}

fn declare_for_bots(api: &mut Api<Game>) {
    let scope = api.restricted_scope(
        Scope::GLOBAL,
        "Bot",
        Access::Bot,
        "Only bots have this. It is the one way that they can affect a game.",
    );
    api.output(
        scope,
        "hold(key)",
        "Keeps a key, a button or an action down for the next frame.",
        |game, (name,): (Text,)| {
            let control = Control::from_name(&name, || game.sim.actions.controls());
            game.caller.held.insert(control.map_err(refusal)?);
            Ok(())
        },
    );
}
