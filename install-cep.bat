@echo off
rem Runs `illustrator-mcp install` with this script's arguments. It takes the binary beside this script, or the one
rem that `cargo install` made, or else builds one from this checkout. It needs no administrator rights.
setlocal
if not defined CARGO_HOME set "CARGO_HOME=%USERPROFILE%\.cargo"

set "BINARY=%~dp0illustrator-mcp.exe"
if not exist "%BINARY%" set "BINARY=%CARGO_HOME%\bin\illustrator-mcp.exe"
if not exist "%BINARY%" goto build
"%BINARY%" install %*
exit /b %ERRORLEVEL%

:build
where /q cargo
if errorlevel 1 goto missing
cargo run --release --locked --manifest-path "%~dp0Cargo.toml" -- install %*
exit /b %ERRORLEVEL%

:missing
echo Found neither illustrator-mcp nor cargo. Install Rust from https://rustup.rs and run this again. 1>&2
exit /b 1
