fn main() -> std::process::ExitCode {
    provender::main()
}
