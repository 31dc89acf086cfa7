"""A checked outcome as steps, tables and sentences: what to show, and in what order. Every number is the outcome's."""
