# The server needs this file. Varloom changes none of its dynamic settings.
{}
