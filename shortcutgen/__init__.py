"""Compile multi-model councils into iOS Shortcuts, Android Tasker projects and QR codes."""

__version__ = "0.3.1"
