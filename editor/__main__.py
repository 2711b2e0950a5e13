from editor.main import main

main(prog_name="infame-editor")
