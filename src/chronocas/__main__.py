"""`python -m chronocas`."""

from chronocas.cli import main

if __name__ == "__main__":
    main()
