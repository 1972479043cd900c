"""Building the double-click program with PyInstaller, which builds only for the system that it runs on."""
