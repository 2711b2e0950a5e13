from game.cli.main import main

main(prog_name="infame")
