package domain

import "net/netip"

// Origin is the unit of every limit on an address: one IPv4 address, or an IPv6 /64.
func Origin(address netip.Addr) netip.Prefix {
	address = address.Unmap().WithZone("")
	origin, _ := address.Prefix(min(address.BitLen(), 64))
	return origin
}

// ParseRange reads a CIDR range, or an address as a range of its own, in the
// one form in which ranges are stored and compared.
func ParseRange(text string) (netip.Prefix, error) {
	const mappedBits = 96
	addresses, err := netip.ParsePrefix(text)
	if address, addressErr := netip.ParseAddr(text); addressErr == nil {
		addresses, err = address.Prefix(address.BitLen())
	}
	if addresses.Addr().Is4In6() && addresses.Bits() >= mappedBits {
		addresses = netip.PrefixFrom(addresses.Addr().Unmap(), addresses.Bits()-mappedBits)
	}
	return addresses.Masked(), err
}
