from scripts.data.places import main

main()
