import multiprocessing
import sys

from app.desktop import surroundings
from app.desktop.start import main

if __name__ == "__main__":
    surroundings.settle()
    # A worker is this same program, and goes no further than here.
    multiprocessing.freeze_support()
    sys.exit(main(sys.argv[1:]))
