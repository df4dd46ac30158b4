//! Join addresses as people paste them.

use hitframe_shared::{Address, Digest};

#[test]
fn an_address_reads_back_as_it_prints() {
    for host in ["127.0.0.1", "::1", "play.example.com"] {
        for digest in [None, Some(Digest([0xab; 32]))] {
            let address = Address { host: host.into(), port: 7777, digest };
            assert_eq!(address.to_string().parse(), Ok(address));
        }
    }
}

#[test]
fn the_scheme_spaces_a_slash_and_the_case_of_the_digest_do_not_matter() {
    let clean: Address = format!("hitframe://host:1#{}", "ab".repeat(32)).parse().unwrap();
    assert_eq!(format!(" host:1/#{}\n", "AB".repeat(32)).parse(), Ok(clean));
}

#[test]
fn a_wrong_address_is_told_what_is_wrong() {
    for (text, cause) in [
        ("https://host:1", "scheme"),
        ("hitframe://host", "port is missing"),
        ("host:0", "1 to 65535"),
        (":7777", "host is missing"),
        ("::1:7777", "brackets"),
        ("host:1#abcd", "64 hex digits"),
        ("host:1#", "64 hex digits"),
    ] {
        let error = text.parse::<Address>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
