-- For init.lua, in Neovim 0.11 or later. sysplex-lint must be on the PATH.
-- A member has no file type of its own, so the server gets every file, and ignores those that are no members.
vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile", "BufWritePost" }, {
  callback = function(event)
    if vim.bo[event.buf].buftype ~= "" then
      return
    end
    vim.lsp.start({
      name = "sysplex-lint",
      cmd = { "sysplex-lint", "server" },
      root_dir = vim.fs.root(event.buf, "sysplex-lint.toml") or vim.fs.root(event.buf, ".git"),
    }, { bufnr = event.buf })
  end,
})
