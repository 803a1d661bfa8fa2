import sys

from mlreport.cli.main import program

if __name__ == "__main__":
    sys.exit(program())
