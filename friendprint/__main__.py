from friendprint.cli.main import main

main()
