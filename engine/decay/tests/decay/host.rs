use std::collections::{BTreeMap, VecDeque};

use gullin_decay::{
    Api, Fault, FunctionId, Handle, Instance, Machine, Message, Program, Recipient, RuntimeError,
    Scope, ScriptId, Span, Value,
};

/// Entity 1 runs the first script, entity 2 the second, and so on.
#[derive(Default)]
pub(crate) struct Host {
    pub(crate) log: String,
    pub(crate) positions: [[f64; 3]; 3],
    scripts: Vec<(ScriptId, Vec<Value>)>,
    state: BTreeMap<usize, f64>,
    mail: VecDeque<Message>,
}

impl gullin_decay::Host for Host {
    fn runs(&self, entity: Handle, script: ScriptId) -> bool {
        (1..).zip(&self.scripts).any(|(number, (own, _))| number == entity.0 && *own == script)
    }

    fn field(
        &mut self,
        entity: Handle,
        _: ScriptId,
        field: usize,
        _: &mut [Value],
    ) -> Result<Value, Fault> {
        self.scripts[entity.0 as usize - 1]
            .1
            .get(field)
            .cloned()
            .ok_or_else(|| Fault::host("it is running"))
    }

    fn set_field(
        &mut self,
        entity: Handle,
        _: ScriptId,
        field: usize,
        value: Value,
        _: &mut [Value],
    ) -> Result<(), Fault> {
        self.scripts[entity.0 as usize - 1].1[field] = value;
        Ok(())
    }

    fn post(&mut self, message: Message) -> Result<(), Fault> {
        self.mail.push_back(message);
        Ok(())
    }

    fn state(&self, key: usize) -> Option<f64> {
        self.state.get(&key).copied()
    }

    fn set_state(&mut self, key: usize, value: f64) -> Result<(), Fault> {
        self.state.insert(key, value);
        Ok(())
    }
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
    let game = api.scope(Scope::GLOBAL, "Game", "");
    api.query(game, "slot(key)", "", |host, (key,): (f64,)| {
        Ok(host.state.get(&(key as usize)).copied().unwrap_or(-1.0))
    });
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

/// A line of `// ---` starts another file. Each script is started, and then the mail is delivered.
pub(crate) fn run(source: &str) -> String {
    let (api, mut host, mut machine) = (api(), Host::default(), Machine::default());
    let files: Vec<_> = source.split_inclusive("// ---\n").collect();
    let place = |file: usize, span: Span| {
        let line =
            (files[..file].concat() + &files[file][..span.range().start]).matches('\n').count() + 1;
        format!("{line}: «{}»", files[file][span.range()].lines().next().unwrap_or_default())
    };
    let failure = |error: RuntimeError| {
        format!("{} [{:?}] {error}", place(error.file, error.span), error.fault.kind())
    };
    let (program, diagnostics) = Program::compile(&api, &files);
    for diagnostic in diagnostics {
        let help = diagnostic.help.map(|help| format!(" ({help})")).unwrap_or_default();
        host.log += &format!(
            "{} [{}] {}{help}\n",
            place(diagnostic.file, diagnostic.span),
            diagnostic.code,
            diagnostic.message
        );
    }
    host.scripts = program.scripts().map(|(id, script)| (id, script.blank_fields())).collect();
    let mut call = |host: &mut Host, at: usize, function: FunctionId, arguments: &[Value]| {
        let mut fields = std::mem::take(&mut host.scripts[at].1);
        let instance = Instance { this: Handle(at as u64 + 1), fields: &mut fields };
        let result = machine.call(&program, &api, host, instance, function, arguments);
        host.scripts[at].1 = fields;
        result.map(drop)
    };
    for (at, (_, script)) in program.scripts().enumerate() {
        let mut functions =
            [Some(script.initializer()), script.function("start")].into_iter().flatten();
        let outcome = match script.blocked_by() {
            files if files.contains(&script.file()) => continue,
            files if !files.is_empty() => format!("stopped by files {files:?}"),
            _ => functions
                .try_for_each(|function| call(&mut host, at, function, &[]))
                .map_or_else(failure, |()| "ok".to_owned()),
        };
        host.log += &format!("{}: {outcome}\n", script.name());
    }
    while let Some(Message { to, arguments }) = host.mail.pop_front() {
        let calls = match to {
            Recipient::Script(entity, _, function) => vec![(entity.0 as usize - 1, function)],
            Recipient::Handlers(event) => program
                .scripts()
                .enumerate()
                .filter_map(|(at, (_, script))| Some((at, script.handler(event)?)))
                .collect(),
        };
        for (at, function) in calls {
            if let Err(error) = call(&mut host, at, function, &arguments) {
                host.log += &format!("mail: {}\n", failure(error));
            }
        }
    }
    host.log
}
