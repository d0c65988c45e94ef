#!/usr/bin/env python3
from jyotisha.cli import main

if __name__ == "__main__":
    main()
