"""The programs that draw every picture and synthesise every sound. Run `python -m assets.generators`."""
