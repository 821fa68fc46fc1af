#!/usr/bin/env python
"""The same commands as `fleet-voyage`, from a checkout."""

from fleetvoyage.cli import main

if __name__ == "__main__":
    main()
