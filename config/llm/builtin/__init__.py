"""The built-in model: a small writer and an embedder, run by llama.cpp on this computer."""
