"""Plots and the HTML report, drawn from the tables that the other commands write."""
