// What record.js types. In `keys`, "\b" is Backspace, "\n" is Enter, and every other character is its key on a US layout.

const TELEX_KEYS =
  "Hoom nay tooi ddi hocj sowms vaf ddocj mootj cuoons sachs veef lichj suwr. Nhuwngx dongf soong lowns ddax taoj neen " +
  "nhieeuf thanhf phoos cuar chungs ta. Nguwowif daan troongf luas vaf ddanhs cas ddeer sinh soongs. Tooi raats " +
  "thichs baif hocj nafy vaf muoons timf hieeur theem.";

/** `inputMethod` is the name of a fcitx5 input method. `preedit` is false if fcitx5 shows it in its own window. */
export const SCENARIOS = {
  pinyin: {
    inputMethod: "pinyin",
    preedit: true,
    keys:
      "jintian women zai xuexiao xuexi lishi ,laoshi gei women jiangle henduo gushi .heliu duiyu chengshi de fazhan " +
      "feichang zhongyap\bo ,yinwei renmen xuyao shui he liangshi .wo juede zhege wenti hen youyisi ,suoyi wo xiang " +
      "qu tushuguan kan gengduo de shu .mingtian women yiqi taolun .",
  },
  unikey: { inputMethod: "unikey", preedit: true, keys: TELEX_KEYS },
  "unikey-no-preedit": { inputMethod: "unikey", preedit: false, keys: TELEX_KEYS },
  hangul: {
    inputMethod: "hangul",
    preedit: true,
    keys:
      "dhsmf dnflsms gkrrydptj durtkfmf qodnjTtmqslek. rkddms ehtldml qkfwjsdp aodn wnddygks durgkfdmf goTtmqslek. " +
      "tkfkaemfdms anfrhk tlrfiddl vlfdygoTrl Eoansdlqslek. wjsms dl answprk woaldlTekrh todrkrgkqslek. sodlfdms " +
      "ehtjrhksdptj cordmf ej dlfrrh tlvtmqslek.",
  },
  latin: {
    inputMethod: "keyboard-us",
    preedit: true,
    keys:
      "Rivers shape the towns that grow beside them. People came for the water and stayed for the trade, and when the " +
      "floods came they built again on the same gruo\b\bound. I think that this tells us more about habit than about " +
      "reason, and I would like to read more about it.",
  },
};
