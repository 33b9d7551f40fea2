use gullin_decay::{Api, Fault, Handle, Instance, Machine, Program, Scope, Span, Value};

#[derive(Default)]
pub(crate) struct Host {
    pub(crate) log: String,
    pub(crate) positions: [[f64; 3]; 3],
}

pub(crate) fn api() -> Api<Host> {
    let mut api = Api::<Host>::new();
    api.command(Scope::GLOBAL, "print(value)", "", |host, (value,): (Value,)| {
        host.log += &format!("{value}\n");
        Ok(())
    });
    // `check(a, b)` keeps the expected value beside the expression, where it can be read.
    api.function(
        Scope::GLOBAL,
        "check(actual, expected)",
        "",
        |(actual, expected): (Value, Value)| {
            if actual == expected {
                Ok(())
            } else {
                Err(Fault::host(format!("WRONG: {actual} is not {expected}")))
            }
        },
    );
    api.query(Scope::GLOBAL, "entity(number)", "", |_, (number,): (f64,)| {
        Ok(Handle(number as u64))
    });
    api.constant(Scope::GLOBAL, "ANSWER", "", |()| 42.0);
    api.unsupported(Scope::GLOBAL, "Physics");
    let body = api.scope(Scope::ENTITY, "body", "");
    api.property(
        body,
        "position",
        "",
        |host, entity: Handle| {
            host.positions
                .get(entity.0 as usize)
                .copied()
                .ok_or_else(|| Fault::host("no such entity"))
        },
        |host, entity, position| {
            host.positions[entity.0 as usize] = position;
            Ok(())
        },
    );
    api
}

pub(crate) fn run(source: &str) -> String {
    let (api, mut host, mut machine) = (api(), Host::default(), Machine::default());
    let place = |span: Span| {
        let line = source[..span.range().start].matches('\n').count() + 1;
        format!("{line}: «{}»", source[span.range()].lines().next().unwrap_or_default())
    };
    let (program, diagnostics) = Program::compile(&api, &[source]);
    for it in diagnostics {
        let help = it.help.map(|help| format!(" ({help})")).unwrap_or_default();
        host.log += &format!("{} [{}] {}{help}\n", place(it.span), it.code, it.message);
    }
    for script in program.scripts() {
        let mut fields = script.blank_fields();
        let result = [Some(script.initializer()), script.function("start")]
            .into_iter()
            .flatten()
            .try_for_each(|function| {
                machine
                    .call(
                        &program,
                        &api,
                        &mut host,
                        Instance { this: Handle(1), fields: &mut fields },
                        function,
                        &[],
                    )
                    .map(drop)
            });
        host.log += &match result {
            Ok(()) => format!("{}: ok\n", script.name()),
            Err(error) => format!(
                "{}: {} [{:?}] {error}\n",
                script.name(),
                place(error.span),
                error.fault.kind()
            ),
        };
    }
    host.log
}
