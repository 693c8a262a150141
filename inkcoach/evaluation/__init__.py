"""Measuring a method against labelled cases."""
