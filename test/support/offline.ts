// No test trusts a certificate but its own, and with this set Node 20 reads them all at the start of every process.
delete process.env.NODE_EXTRA_CA_CERTS;
