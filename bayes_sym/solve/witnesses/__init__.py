"""Finds distributions in which polynomial constraints hold."""
