from .io.tables import load as load_table
