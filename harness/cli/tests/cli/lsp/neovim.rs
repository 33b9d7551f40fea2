//! A real editor, set up with the lines that the manual gives.

use std::path::Path;
use std::process::Command;

use super::{HERO, game};
use crate::in_repository;

const USER: &str = r#"
local function say(line) io.stdout:write(line, "\n") end
vim.cmd.edit("assets/hero.decay")
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end), "no diagnostic came")
local problem = vim.diagnostic.get(0)[1]
say(vim.api.nvim_buf_get_text(0, problem.lnum, problem.col, problem.end_lnum, problem.end_col, {})[1] .. ": " .. problem.message)

vim.api.nvim_buf_set_lines(0, problem.lnum, problem.lnum + 1, true, { 'print("🙂" + this.transform.);' })
vim.api.nvim_win_set_cursor(0, { problem.lnum + 1, #'print("🙂" + this.transform.' })
local asked = vim.lsp.util.make_position_params(0, "utf-16")
for _, answer in pairs(vim.lsp.buf_request_sync(0, "textDocument/completion", asked, 60000)) do
  for _, item in ipairs(answer.result) do say("offered " .. item.label) end
end

for _, file in ipairs({ "assets/a.scene", "scenarios/walk.scenario.toml", "assets/a.weave" }) do
  vim.cmd("hide edit " .. file)
  assert(vim.wait(60000, function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end), file .. " is not served")
end
say("servers " .. #vim.lsp.get_clients())
"#;

#[test]
#[ignore = "needs Neovim 0.11 or later"]
fn neovim_gets_a_diagnostic_and_a_completion() {
    let project = game();
    project.write(
        "assets/hero.decay",
        HERO.replace("steps += 1;", "print(\"🙂\" + stepz);").replace('\n', "\r\n"),
    );
    let manual = std::fs::read_to_string(in_repository("docs/language-server.md")).unwrap();
    let (_, after) = manual.split_once("```lua\n").unwrap();
    project.write("init.lua", after.split_once("```").unwrap().0);
    project.write("user.lua", USER);

    let folder = Path::new(env!("CARGO_BIN_EXE_gullin")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "--clean", "-n", "-u", "init.lua", "-l", "user.lua"]);
    neovim.env("PATH", path).env("XDG_STATE_HOME", project.path(".state"));
    let phrases = ["stepz: unknown name `stepz`", "offered position\n", "servers 1\n"];
    project.finish(&mut neovim, "").expect(0, &phrases);
}
