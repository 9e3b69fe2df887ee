"""XMI, the XML form of a CAS. Start from `reading` and `writing`."""
