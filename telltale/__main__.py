from telltale.cli import main

main()
