//! A payload's bytes, in [postcard's wire format](https://postcard.jamesmunns.com/wire-format).
//!
//! With postcard's own decoder, which gives up at each field in turn, reading files is a seventh of
//! the script that sites embed. Here a failure is only noted, and all that follows reads as zero.

use std::borrow::Cow;

/// The bytes that are still to be read.
pub(crate) struct Input<'a> {
    rest: &'a [u8],
    has_failed: bool,
}

impl<'a> Input<'a> {
    /// The value that is all of `bytes`.
    pub fn whole<T: Encoded>(bytes: &'a [u8]) -> Option<T> {
        let mut input = Self { rest: bytes, has_failed: false };
        let value = input.read();
        (input.rest.is_empty() && !input.has_failed).then_some(value)
    }

    pub fn read<T: Encoded>(&mut self) -> T {
        T::decode(self)
    }

    /// A length, then so many items. The length is a stranger's word, so it reserves no memory.
    pub fn list<T>(&mut self, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        let (length, mut items): (usize, _) = (self.read(), Vec::new());
        while items.len() < length && !self.has_failed {
            items.push(item(self));
        }
        items
    }

    /// Fails the whole payload, and gives a value to go on with.
    pub fn fail<T: Default>(&mut self) -> T {
        (self.rest, self.has_failed) = (&[], true);
        T::default()
    }

    fn take(&mut self, count: usize) -> &'a [u8] {
        self.rest.split_off(..count).unwrap_or_else(|| self.fail())
    }
}

/// What can be stored. Every value takes a byte at least.
pub(crate) trait Encoded: Sized {
    fn encode(&self, bytes: &mut Vec<u8>);
    fn decode(input: &mut Input) -> Self;
}

/// Stores a struct as the fields that are listed, in that order. Any after `..` are not stored.
macro_rules! encoded {
    ($name:ty: $($field:tt),+ $(; .. $rest:expr)?) => {
        impl $crate::file::Encoded for $name {
            fn encode(&self, bytes: &mut Vec<u8>) {
                $($crate::file::Encoded::encode(&self.$field, bytes);)+
            }

            fn decode(input: &mut $crate::file::Input) -> Self {
                Self { $($field: input.read(),)+ $(..$rest)? }
            }
        }
    };
}
pub(crate) use encoded;

/// Stores one type as another, given the way there and the way back.
macro_rules! encoded_as {
    ($($name:ty => $stored:ty: $there:expr, $back:expr;)+) => {$(
        impl Encoded for $name {
            fn encode(&self, bytes: &mut Vec<u8>) {
                let there: fn(&Self) -> $stored = $there;
                there(self).encode(bytes);
            }

            fn decode(input: &mut Input) -> Self {
                let back: fn($stored) -> Option<Self> = $back;
                back(input.read()).unwrap_or_else(|| input.fail())
            }
        }
    )+};
}

encoded_as! {
    bool => u8: |&it| it.into(), |byte| byte.try_into().ok();
    i8 => u8: |&it| it as u8, |byte| Some(byte as i8);
    f32 => [u8; 4]: |it| it.to_le_bytes(), |bytes| Some(f32::from_le_bytes(bytes));
    u16 => u64: |&it| it.into(), |wide| wide.try_into().ok();
    u32 => u64: |&it| it.into(), |wide| wide.try_into().ok();
    usize => u64: |&it| it as u64, |wide| wide.try_into().ok();
    i64 => u64: |&it| (it << 1 ^ it >> 63) as u64, |it| Some((it >> 1) as i64 ^ -((it & 1) as i64));
    i16 => i64: |&it| it.into(), |wide| wide.try_into().ok();
    i32 => i64: |&it| it.into(), |wide| wide.try_into().ok();
}

impl Encoded for u8 {
    fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.push(*self);
    }

    fn decode(input: &mut Input) -> Self {
        input.rest.split_off_first().copied().unwrap_or_else(|| input.fail())
    }
}

impl Encoded for u64 {
    fn encode(&self, bytes: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }

    fn decode(input: &mut Input) -> Self {
        let (mut value, mut shift) = (0, 0);
        loop {
            let byte: u8 = input.read();
            if shift == 63 && byte > 1 {
                return input.fail();
            }
            value |= Self::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return value;
            }
            shift += 7;
        }
    }
}

fn encode_text(text: &str, bytes: &mut Vec<u8>) {
    text.len().encode(bytes);
    bytes.extend_from_slice(text.as_bytes());
}

impl Encoded for String {
    fn encode(&self, bytes: &mut Vec<u8>) {
        encode_text(self, bytes);
    }

    fn decode(input: &mut Input) -> Self {
        let length = input.read();
        str::from_utf8(input.take(length)).unwrap_or_else(|_| input.fail()).into()
    }
}

impl Encoded for Cow<'static, str> {
    fn encode(&self, bytes: &mut Vec<u8>) {
        encode_text(self, bytes);
    }

    fn decode(input: &mut Input) -> Self {
        Self::Owned(input.read())
    }
}

impl<T: Encoded> Encoded for Option<T> {
    fn encode(&self, bytes: &mut Vec<u8>) {
        self.is_some().encode(bytes);
        self.iter().for_each(|value| value.encode(bytes));
    }

    fn decode(input: &mut Input) -> Self {
        input.read::<bool>().then(|| input.read())
    }
}

impl<T: Encoded> Encoded for Vec<T> {
    fn encode(&self, bytes: &mut Vec<u8>) {
        self.len().encode(bytes);
        self.iter().for_each(|item| item.encode(bytes));
    }

    fn decode(input: &mut Input) -> Self {
        input.list(T::decode)
    }
}

impl<T: Encoded, const LENGTH: usize> Encoded for [T; LENGTH] {
    fn encode(&self, bytes: &mut Vec<u8>) {
        self.iter().for_each(|item| item.encode(bytes));
    }

    fn decode(input: &mut Input) -> Self {
        std::array::from_fn(|_| input.read())
    }
}

macro_rules! tuple {
    ($($part:ident $place:tt),+) => {
        impl<$($part: Encoded),+> Encoded for ($($part,)+) {
            fn encode(&self, bytes: &mut Vec<u8>) {
                $(self.$place.encode(bytes);)+
            }

            fn decode(input: &mut Input) -> Self {
                ($(input.read::<$part>(),)+)
            }
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    type Numbers = ((u8, i8, bool), (u16, u32, u64), (i16, i32, i64), [f32; 2]);
    type Nested = Vec<(String, Option<Numbers>)>;

    fn bytes_of(value: &impl Encoded) -> Vec<u8> {
        let mut bytes = Vec::new();
        value.encode(&mut bytes);
        bytes
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_bytes_are_postcards_and_are_read_only_whole(value: Nested) {
            let bytes = bytes_of(&value);
            assert_eq!(bytes, postcard::to_allocvec(&value).unwrap());
            assert_eq!(Input::whole::<Nested>(&bytes), Some(value));
            assert_eq!(Input::whole::<Nested>(&bytes[..bytes.len() - 1]), None);
            assert_eq!(Input::whole::<Nested>(&[&bytes[..], &[0]].concat()), None);
        }
    }

    #[test]
    fn values_out_of_range_are_refused() {
        assert_eq!(Input::whole::<u16>(&bytes_of(&65_536_u32)), None);
        assert_eq!(Input::whole::<u64>(&[255, 255, 255, 255, 255, 255, 255, 255, 255, 2]), None);
        assert_eq!(Input::whole::<bool>(&[2]), None);
        assert_eq!(Input::whole::<String>(&[1, 255]), None);
        assert_eq!(Input::whole::<Vec<[f32; 4]>>(&bytes_of(&u32::MAX)), None);
    }
}
