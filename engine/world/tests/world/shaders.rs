use gullin_world::{Problem, SourceFile, check_shader};

#[test]
fn a_wrong_shader_is_refused_on_its_authors_own_line() {
    let around = |before: &str, body: &str| {
        format!("{before}\nfn sprite_shader(input: SpriteShaderInput) -> vec4<f32> {{\n{body}\n}}")
    };
    let fine = "return input.color;";
    assert!(check_shader(&SourceFile::new("a.wgsl", around("", fine))).is_ok());
    for (source, line, cause) in [
        (around("", "return input.colour;"), Some(3), "colour"),
        (around("// é", "let a = 1 return a;"), Some(3), "expected `;`"),
        (around("", "return input.uv;"), Some(3), "return"),
        (around("@group(0) @binding(0) var more: texture_2d<f32>;", fine), Some(1), "cannot bind"),
        (around("fn sindri_mine() {}", fine), Some(1), "are the engine's"),
        (around("override gain: f32 = 1.0;", fine), Some(1), "use a `const`"),
        ("fn shade() {}".to_owned(), None, "no `fn sprite_shader`"),
        (around("enable f16;", fine), Some(1), "none can be enabled"),
        (
            "fn sprite_shader(uv: vec2<f32>) -> vec4<f32> { return uv.xyxy; }".to_owned(),
            Some(1),
            "wrong signature",
        ),
        ("fn sprite_shader() -> f32 { return 1.0; }".to_owned(), Some(1), "SpriteShaderInput"),
        (
            "fn sprite_shader(input: SpriteShaderInput) -> vec4<f32> {".to_owned(),
            Some(1),
            "expected",
        ),
    ] {
        let problem = check_shader(&SourceFile::new("a.wgsl", source)).unwrap_err();
        let place = line.map_or("a.wgsl".to_owned(), |line: u32| format!("a.wgsl:{line}:"));
        assert!(
            problem.place().unwrap().to_string().starts_with(&place)
                && problem.to_string().contains(cause),
            "{problem}"
        );
    }
}

/// Checks a shader whose `body` is on line 3, and can use the number `sum` and the varying count `n`.
fn check_body(before: &str, body: &str) -> Result<u32, Problem> {
    let source = format!(
        "{before}\nfn sprite_shader(input: SpriteShaderInput) -> vec4<f32> {{ var sum = 0.0; let n = i32(input.params.x);\n\
         {body}\nreturn vec4<f32>(sum); }}"
    );
    check_shader(&SourceFile::new("a.wgsl", source)).map(|shader| shader.operations)
}

#[test]
fn a_loop_that_counts_to_a_known_limit_is_accepted() {
    let before = "const STEPS = 16; const TYPED: u32 = 8u;
        fn blur(radius: i32) -> f32 { var sum = 0.0; for (var x = -radius; x <= radius; x++) { sum += 1.0; } return sum; }";
    for body in [
        "for (var i = 0; i < STEPS; i++) { sum += 1.0; }",
        "for (var i = 0u; i != TYPED; i += 1u) { if sum > 1.0 { continue; } sum += 1.0; }",
        "for (var i = 8u; i > 0u; i--) { sum += 1.0; }",
        "for (var i = 8; 0 <= i; i = i - 2) { sum += 1.0; }",
        "for (var x = -1.0; x <= 1.0; x += 0.125) { sum += x; }",
        "for (var i = 0; i < min(n, 32); i++) { sum += 1.0; }",
        "let r = i32(clamp(input.params.y, 0.0, 8.0)); for (var i = -r; i <= r; i++) { sum += 1.0; }",
        "for (var i = 0; i < 64 && i < n; i++) { sum += 1.0; }",
        "for (var i = 0; sum < 4.0 && i < n && i < 64; i++) { sum += 1.0; }",
        "for (var i = 0; i < n; i++) { if i >= 64 || sum > 2.0 { break; } }",
        "for (var i = 0; i < 8; i++) { for (var j = i; j < 8; j++) { for (var k = 0; k < j; k++) { sum += 1.0; } } }",
        "var i = 0; while i < 10 { sum += 1.0; i++; }",
        "var i: i32; loop { sum += 1.0; continuing { i++; break if i >= 4; } }",
        "var count = 4; if n > 0 { count = 9; } for (var i = 0; i < count; i++) { sum += 1.0; }",
        "sum = blur(4) + blur(clamp(n, 1, 6));",
    ] {
        if let Err(problem) = check_body(before, body) {
            panic!("{problem}");
        }
    }
}

#[test]
fn a_loop_that_may_never_end_is_refused_with_a_way_to_write_it() {
    for body in [
        "loop { sum += 1.0; }",
        "while sum < input.time { sum += input.params.y; }",
        "for (var i = 0; i < 8; i--) {}",
        "for (var i = 0; i < 8; i += n) {}",
        "for (var i = 0; i < 8; i++) { i = 0; }",
        "for (var i = 0; i < 8; i++) { reset(&i); }",
        "for (var i = 0; i < 8; i++) { let p = &i; *p -= 1; }",
        "for (var i = 0; i != 7; i += 2) {}",
        "for (var i = 8u; i >= 0u; i--) {}",
        "for (var i = 2147483640; i <= 2147483647; i++) {}",
        "for (var x = 1e8; x < 1.00001e8; x += 1.0) {}",
        "for (var i = 0; i < 8 || sum < 1.0; i++) {}",
        "var i = 0; while i < 8 { if n > 0 { continue; } i++; }",
        "var i = 0; while i < 8 { if n > 0 { i++; } }",
        "var i = 0; let first = i; while i < 8 { i = first + 1; }",
        "var i = 0; let stays = i < 8; while stays { i++; }",
        "for (var i = 0; ; i++) { if n > 0 { continue; } if i > 8 { break; } }",
        "for (var i = 0; ; i++) { if i > 8 { if n > 0 { continue; } break; } }",
        "for (var i = 0; ; i++) { switch n { default { if i > 8 { break; } } } }",
        "for (var i = 0; ; i++) { if i > 8 { discard; } }",
    ] {
        let problem =
            check_body("fn reset(p: ptr<function, i32>) { *p = 0; }", body).expect_err(body);
        let text = problem.to_string();
        assert!(text.contains("cannot be shown to end") && text.contains("i < 64; i++"), "{text}");
        assert!(text.contains("a.wgsl:3:"), "{text}");
    }
}

#[test]
fn a_shader_that_is_too_large_or_too_slow_is_refused_by_the_limit_that_it_passes() {
    let chain = |length: u32, link: fn(u32) -> String| (0..length).map(link).collect::<String>();
    let doubling =
        chain(40, |n| format!("fn g{}(x: f32) -> f32 {{ return g{n}(g{n}(x)); }}", n + 1))
            + "fn g0(x: f32) -> f32 { return x * x; }";
    let deep = chain(300, |n| format!("fn g{}() {{ g{n}(); }}", n + 1)) + "fn g0() {}";
    let constants =
        chain(26, |n| format!("const a{} = array(a{n}, a{n});", n + 1)) + "const a0 = 1f;";
    let long_sum = format!("sum = sum{};", " + sum".repeat(50_000));
    let long_choice = format!("if n == 0 {{}} {}", "else if n == 1 { sum = 1.0; } ".repeat(5000));
    let samples = "sum += sample_sprite(input.uv).r;".repeat(8);
    let slow = format!("for (var i = 0; i < 10000; i++) {{ {samples} }}");
    for (before, body, cause) in [
        ("", "var a: array<vec4<f32>, 300>; sum = a[n].x;", "1200 numbers"),
        ("", "var a: array<vec4<f32>, 1000000>; sum = a[n].x;", "may hold 1024"),
        ("var<private> a: array<array<f32, 64>, 64>;", "", "4096 numbers"),
        ("const A = array<mat4x4<f32>, 100>();", "sum = A[n][0].x;", "1600 numbers"),
        ("struct S { a: array<f32, 600>, b: array<f32, 600> }", "var s: S;", "1200 numbers"),
        ("", "var a: array<vec4<f32>, 256>; a[n].x = 1.0; sum = a[n + 1].x;", "in size"),
        (&doubling, "sum = g40(input.time);", "in size"),
        (&deep, "g300();", "nested"),
        (&constants, "", "words and signs"),
        ("", &long_sum, "chain"),
        ("", &long_choice, "chain"),
        ("", "for (var i = 0; i < n; i++) {}", "min(count, 16)"),
        ("", "var end = 4; for (var i = 0; i < end - 1; i++) { end++; }", "turns"),
        ("", "for (var i = 0; i < 200; i++) { for (var j = 0; j < 200; j++) {} }", "turns"),
        (
            "fn f() { for (var i = 0; i < 200; i++) {} }",
            "for (var i = 0; i < 200; i++) { f(); }",
            "turns",
        ),
        ("", &slow, "operations for each pixel"),
    ] {
        let problem = check_body(before, body).expect_err(body);
        assert!(problem.summary().contains(cause), "{body:.100}: {}", problem.summary());
        assert!(problem.place().unwrap().line_and_column().is_some(), "{body:.100}");
    }
}

#[test]
fn heavy_but_real_shaders_are_well_within_the_limits() {
    let blur = "for (var y = -16; y <= 16; y++) { for (var x = -16; x <= 16; x++) {
        let offset = vec2<f32>(f32(x), f32(y));
        sum += sample_sprite(input.uv + offset * sprite_texel_size()).r * exp(-dot(offset, offset)); } }";
    let scene = "fn hash(p: vec3<f32>) -> f32 { return fract(sin(dot(p, vec3<f32>(12.9, 78.2, 37.7))) * 43758.5); }
        fn scene(p: vec3<f32>) -> f32 { var d = length(p) - 1.0; var q = p;
            for (var octave = 0; octave < 6; octave++) { d += mix(hash(floor(q)), hash(ceil(q)), fract(q.x)); q *= 2.0; }
            return d; }";
    let raymarch = "for (var i = 0; i < 128; i++) { let d = scene(vec3<f32>(input.uv, 1.0) * sum);
        if d < 0.001 { break; } sum += d; }";
    let colours: String = (0..256).map(|n| format!("vec3<f32>(-{n}.0, 0.5, 1.0),")).collect();
    let palette = format!("const PALETTE = array({colours});");
    for (before, body, least) in [
        ("", blur, 33 * 33 * 32),
        (scene, raymarch, 128 * 6 * 16),
        (&palette, "sum = PALETTE[n].r;", 1),
    ] {
        let operations = check_body(before, body).unwrap();
        assert!((least..150_000).contains(&operations), "{operations}: {body}");
    }
}
