-- Does what a user would in the open file, and prints what Neovim then holds as JSON.
local PATIENCE_MS = 60000
local function wait_for(condition)
  assert(vim.wait(PATIENCE_MS, condition, 20), "timed out")
end

local function run()
  wait_for(function() return #vim.diagnostic.get(0) > 0 end)
  local diagnostic = vim.diagnostic.get(0)[1]
  local seen = { rule = diagnostic.code, marked = vim.api.nvim_get_current_line():sub(diagnostic.col + 1, diagnostic.end_col) }
  vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })

  vim.lsp.buf.hover()
  wait_for(function() return #vim.api.nvim_list_wins() == 2 end)
  local float = vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2])
  seen.hover = table.concat(vim.api.nvim_buf_get_lines(float, 0, -1, true), "\n")

  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  vim.lsp.buf.code_action()
  wait_for(function() return #vim.diagnostic.get(0) == 0 end)
  seen.fixed = vim.api.nvim_get_current_line()
  io.stdout:write(vim.json.encode(seen))
end

local ok, problem = xpcall(run, debug.traceback)
if not ok then io.stderr:write(problem) end
vim.cmd(ok and "qall!" or "cquit")
