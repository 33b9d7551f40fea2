//! The same four programs in Decay, Lua 5.4 and Rhai, and then ten thousand scripts in a game.
//! Decay's operation limit is raised, and is still counted.

use std::sync::Arc;
use std::time::Duration;

use criterion::Criterion;
use gullin_decay::{Api, Handle, Host, Instance, Machine, Program, Value};
use gullin_session::{Session, SessionOptions};
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::json;

/// Each source defines `run`, which returns `answer`.
struct Work {
    name: &'static str,
    answer: f64,
    decay: &'static str,
    lua: &'static str,
    rhai: &'static str,
}

const WORK: [Work; 4] = [
    Work {
        name: "fib(27)",
        answer: 196_418.0,
        decay:
            "fn fib(n: number) -> number { if n < 2 { return n; } return fib(n - 1) + fib(n - 2); }
            fn run() -> number { return fib(27); }",
        lua: "local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end
            function run() return fib(27) end",
        rhai: "fn fib(n) { if n < 2 { return n; } fib(n - 1) + fib(n - 2) }
            fn run() { fib(27).to_float() }",
    },
    Work {
        name: "float loop",
        answer: 2_249_996_250_000.0,
        decay: "fn run() -> number {
                var sum = 0; var x = 0;
                while x < 3000000 { sum = sum + x * 0.5 - 1; x = x + 1; }
                return sum;
            }",
        lua: "function run()
                local sum, x = 0.0, 0.0
                while x < 3000000.0 do sum = sum + x * 0.5 - 1.0; x = x + 1.0 end
                return sum
            end",
        rhai: "fn run() {
                let sum = 0.0; let x = 0.0;
                while x < 3000000.0 { sum = sum + x * 0.5 - 1.0; x = x + 1.0; }
                sum
            }",
    },
    // Lua and Rhai have no vectors. They get a local for each component, which is their fastest way.
    Work {
        name: "vector loop",
        answer: 125_002_125_000.0,
        decay: "fn run() -> number {
                var at = Vec3(0, 0, 0); var speed = Vec3(1, 2, 3); let pull = Vec3(0, 1, 0);
                for i in 0..1000000 { speed += pull * 0.5; at += speed * 0.5; }
                return at.y + at.z - at.x;
            }",
        lua: "function run()
                local x, y, z, u, v, w, a, b, c = 0.0, 0.0, 0.0, 1.0, 2.0, 3.0, 0.0, 1.0, 0.0
                for i = 1, 1000000 do
                    u = u + a * 0.5; v = v + b * 0.5; w = w + c * 0.5
                    x = x + u * 0.5; y = y + v * 0.5; z = z + w * 0.5
                end
                return y + z - x
            end",
        rhai: "fn run() {
                let x = 0.0; let y = 0.0; let z = 0.0; let u = 1.0; let v = 2.0; let w = 3.0;
                let a = 0.0; let b = 1.0; let c = 0.0;
                for i in 0..1000000 {
                    u += a * 0.5; v += b * 0.5; w += c * 0.5;
                    x += u * 0.5; y += v * 0.5; z += w * 0.5;
                }
                y + z - x
            }",
    },
    Work {
        name: "list loop",
        answer: 9_999_000_000.0,
        decay: "fn run() -> number {
                var sum = 0;
                for round in 0..100 {
                    var xs: List<number> = [];
                    for i in 0..10000 { xs.push(i); }
                    for i in 0..xs.length { xs[i] = xs[i] * 2; }
                    for x in xs { sum += x; }
                }
                return sum;
            }",
        lua: "function run()
                local sum = 0.0
                for round = 1, 100 do
                    local xs = {}
                    for i = 0.0, 9999.0 do xs[#xs + 1] = i end
                    for i = 1, #xs do xs[i] = xs[i] * 2.0 end
                    for i = 1, #xs do sum = sum + xs[i] end
                end
                return sum
            end",
        rhai: "fn run() {
                let sum = 0.0;
                for round in 0..100 {
                    let xs = [];
                    for i in 0..10000 { xs.push(i.to_float()); }
                    for i in 0..xs.len() { xs[i] = xs[i] * 2.0; }
                    for x in xs { sum += x; }
                }
                sum
            }",
    },
];

const GLOW: &str = r#"script Glow {
    fn update(dt: number) {
        let heat = Game.get("heat", 0.5);
        this.sprite.tint.r = heat;
        this.sprite.tint.g = heat * 0.5;
        this.sprite.tint.b = 1 - heat;
        this.sprite.tint.a = 1;
    }
}"#;

struct Bare;

impl Host for Bare {}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3))
        .configure_from_args();
    for work in &WORK {
        languages(&mut criterion, work);
    }
    entities(&mut criterion);
    criterion.final_summary();
}

fn languages(criterion: &mut Criterion, work: &Work) {
    let mut group = criterion.benchmark_group(work.name);
    let mut measure = |language: &str, run: &mut dyn FnMut() -> Option<f64>| {
        group.bench_function(language, |bencher| {
            bencher.iter(|| assert_eq!(run(), Some(work.answer)))
        });
    };

    let (api, mut machine) = (Api::new(), Machine::default());
    machine.limits.operations = 1_000_000_000;
    let (program, diagnostics) =
        Program::compile(&api, &[&format!("script Work {{ {} }}", work.decay)]);
    assert_eq!(diagnostics, []);
    let function =
        program.scripts().find_map(|(_, script)| script.function("run")).expect("it has `run`");
    measure("Decay", &mut || {
        let result = machine.call(
            &program,
            &api,
            &mut Bare,
            Instance { this: Handle::NULL, fields: &mut [] },
            function,
            &[],
        );
        if let Ok(Value::Number(number)) = result { Some(number) } else { None }
    });

    let lua = mlua::Lua::new();
    lua.load(work.lua).exec().expect("it is valid Lua");
    let function: mlua::Function = lua.globals().get("run").expect("it has `run`");
    measure("Lua 5.4", &mut || function.call(()).ok());

    let mut engine = rhai::Engine::new();
    // Its defaults are lower in a debug build.
    engine.set_max_call_levels(64).set_max_expr_depths(64, 64);
    let tree = engine.compile(work.rhai).expect("it is valid Rhai");
    measure("Rhai", &mut || engine.call_fn(&mut rhai::Scope::new(), &tree, "run", ()).ok());
}

fn entities(criterion: &mut Criterion) {
    const COUNT: usize = 10_000;
    let components = json!({ "sindri.sprite": { "texture": "procedural:checkerboard" }, "sindri.script": { "source": "glow.decay", "script": "Glow" } });
    let entities: Vec<_> = (0..COUNT)
        .map(|n| json!({ "id": format!("sprite-{n}"), "components": components }))
        .collect();
    let scene = SourceFile::new(
        "glow.scene",
        json!({ "format_version": 10, "entities": entities }).to_string(),
    );
    let scene = SceneDocument::parse(scene).expect("the scene is valid");
    let source = format!(r#"{GLOW} state Game {{ var heat = 0.25; }}"#);
    let assets = Arc::new(MemorySource::default().with("glow.decay", source));
    let mut session =
        Session::load(&scene, assets, SessionOptions::default()).expect("the scene opens");

    let mut group = criterion.benchmark_group("10000 scripts");
    group.bench_function("Decay", |bencher| bencher.iter(|| session.step()));
    assert_eq!(session.take_problems(), []);

    // Lua only writes its own tables, and reaches no engine.
    let lua = mlua::Lua::new();
    let source = "local board, all = { heat = 0.25 }, {}
        local function get(name, fallback) return board[name] or fallback end
        local function update(this, dt)
            local heat = get('heat', 0.5)
            this.sprite.tint.r = heat; this.sprite.tint.g = heat * 0.5
            this.sprite.tint.b = 1 - heat; this.sprite.tint.a = 1
        end
        for i = 1, ... do all[i] = { sprite = { tint = { r = 1, g = 1, b = 1, a = 1 } } } end
        return function() for i = 1, #all do update(all[i], 1 / 60) end end";
    let step: mlua::Function = lua.load(source).call(COUNT).expect("it is valid Lua");
    group.bench_function("baseline: Lua 5.4 on plain tables", |bencher| {
        bencher.iter(|| step.call::<()>(()).expect("it runs"))
    });
}
