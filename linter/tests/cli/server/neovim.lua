-- Run by neovim.rs, in a folder that has CFRMPOL1 and CQSSG000 without a warning.

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 10), "waited in vain for " .. what)
end

local function has(buffer, code)
  return vim.iter(vim.diagnostic.get(buffer)):find(function(one) return one.code == code end)
end

local function ask(method)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  params.context = { includeDeclaration = false }
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))
  return assert(answer.result, vim.inspect(answer))
end

vim.o.hidden = true
vim.cmd.edit("CFRMPOL1")
local policy = vim.api.nvim_get_current_buf()
wait_for("the server", function() return #vim.lsp.get_clients({ bufnr = policy }) > 0 end)

-- Neovim counts bytes, so the emoji shows whether both sides convert columns alike.
local rule = "fullthreshold-not-below-ovflwmax"
vim.cmd([[%s/ FULLTHRESHOLD(60)/\r \/* 😀 *\/ FULLTHRESHOLD(80)/]])
wait_for("the finding", function() return has(policy, rule) end)
local found = has(policy, rule)
local marked = vim.api.nvim_buf_get_text(policy, found.lnum, found.col, found.end_lnum, found.end_col, {})
assert(marked[1] == "FULLTHRESHOLD(80)", marked[1])

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
assert(ask("hover").contents.value:find("The default is 80"))
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find("^Unsafe fix") ~= nil end })
wait_for("the fix", function() return not has(policy, rule) end)
assert(vim.api.nvim_get_current_line() == " /* 😀 */ FULLTHRESHOLD(65)", vim.api.nvim_get_current_line())

-- An unsaved edit to the policy shows in the other member.
vim.cmd.edit("CQSSG000")
local member = vim.api.nvim_get_current_buf()
vim.fn.search("EMHQ")
vim.lsp.buf.definition()
wait_for("the jump", function() return vim.api.nvim_get_current_buf() == policy end)
assert(vim.fn.expand("<cword>") == "EMHQ")
assert(vim.uri_to_bufnr(ask("references")[1].uri) == member)
vim.cmd("s/EMHQ/EMHX/")
wait_for("the member's finding", function() return has(member, "structure-not-in-cfrm") end)
vim.cmd("s/EMHX/EMHQ/")
wait_for("its end", function() return not has(member, "structure-not-in-cfrm") end)

assert(ask("documentSymbol")[2].children[3].name == "EMHQ")
vim.fn.search("PREFLIST(.", "e")
assert(ask("completion")[2].label == "CF02")
io.stdout:write("passed\n")
