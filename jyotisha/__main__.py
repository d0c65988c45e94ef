from jyotisha.cli import main

main()
