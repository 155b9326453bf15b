fn main() -> std::process::ExitCode {
    illustrator_mcp::cli::main()
}
