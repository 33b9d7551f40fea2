use gullin_world::{SourceFile, check_shader};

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
