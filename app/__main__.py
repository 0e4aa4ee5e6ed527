from app.cli import main

# Workers are spawned, and each imports this module again.
if __name__ == "__main__":
    main()
