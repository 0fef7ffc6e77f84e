"""Reads table.txt, and writes its C and C# code."""
