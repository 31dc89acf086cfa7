"""Finds distributions in which the facts hold."""
