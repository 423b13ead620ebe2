"""`python -m trickbit` is the `trickbit` command."""

from trickbit.cli import main

if __name__ == "__main__":
    main()
