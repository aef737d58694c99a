//! The works that a report can cite. Code that writes about a method names its source.

/// A published work. The order is alphabetical, as in a list of references.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "`reference` describes each")]
pub enum Source {
    AldousVazirani,
    ClopperPearson,
    DonnerZou,
    FayFeuer,
    Ganzfried,
    HartNilssonRaphael,
    Holm,
    Kish,
    LopezIbanez,
    Luby,
    Pohl,
    Roth,
    SquirrelCull,
    Warnsdorff,
    Wildenberg,
    Wilson,
}

impl Source {
    /// The work that a built-in heuristic or a published figure gives as its `source`, if it is known.
    pub fn named(source: &str) -> Option<Self> {
        match source {
            "Ganzfried 2004" => Some(Self::Ganzfried),
            "Pohl 1967" => Some(Self::Pohl),
            "Roth" => Some(Self::Roth),
            "Squirrel 1996" | "Squirrel and Cull 1996" => Some(Self::SquirrelCull),
            "Warnsdorff 1823" => Some(Self::Warnsdorff),
            "Wildenberg 2002" | "Wildenberg 1" | "Wildenberg 2" | "Wildenberg 3"
            | "Wildenberg 4" | "Wildenberg 5" | "Wildenberg 6" => Some(Self::Wildenberg),
            _ => None,
        }
    }

    /// The work's entry in a list of references.
    #[rustfmt::skip]
    pub fn reference(self) -> &'static str {
        match self {
            Self::AldousVazirani => "D. Aldous and U. Vazirani (1994). “Go with the winners” algorithms. Proceedings of the 35th Annual Symposium on Foundations of Computer Science.",
            Self::ClopperPearson => "C. J. Clopper and E. S. Pearson (1934). The use of confidence or fiducial limits illustrated in the case of the binomial. Biometrika 26(4), 404–413.",
            Self::DonnerZou => "A. Donner and G. Y. Zou (2012). Closed-form confidence intervals for functions of the normal mean and standard deviation. Statistical Methods in Medical Research 21(4), 347–359.",
            Self::FayFeuer => "M. P. Fay and E. J. Feuer (1997). Confidence intervals for directly standardized rates: a method based on the gamma distribution. Statistics in Medicine 16(7), 791–801.",
            Self::Ganzfried => "S. Ganzfried (2004). A simple algorithm for knight's tours. REU report, Oregon State University.",
            Self::HartNilssonRaphael => "P. E. Hart, N. J. Nilsson and B. Raphael (1968). A formal basis for the heuristic determination of minimum cost paths. IEEE Transactions on Systems Science and Cybernetics 4(2), 100–107.",
            Self::Holm => "S. Holm (1979). A simple sequentially rejective multiple test procedure. Scandinavian Journal of Statistics 6(2), 65–70.",
            Self::Kish => "L. Kish (1965). Survey Sampling. Wiley.",
            Self::LopezIbanez => "M. López-Ibáñez, J. Dubois-Lacoste, L. Pérez Cáceres, M. Birattari and T. Stützle (2016). The irace package: iterated racing for automatic algorithm configuration. Operations Research Perspectives 3, 43–58.",
            Self::Luby => "M. Luby, A. Sinclair and D. Zuckerman (1993). Optimal speedup of Las Vegas algorithms. Information Processing Letters 47(4), 173–180.",
            Self::Pohl => "I. Pohl (1967). A method for finding Hamilton paths and knight's tours. Communications of the ACM 10(7), 446–449.",
            Self::Roth => "A. Roth. The problem of the knight: a fast and simple algorithm. Wolfram Library Archive, MathSource 909.",
            Self::SquirrelCull => "D. Squirrel and P. Cull (1996). A Warnsdorff-rule algorithm for knight's tours on square chessboards. REU report, Oregon State University.",
            Self::Warnsdorff => "H. C. von Warnsdorff (1823). Des Rösselsprunges einfachste und allgemeinste Lösung. Schmalkalden.",
            Self::Wildenberg => "G. Wildenberg (2002). Heuristics as an aid to backtracking, a classroom project.",
            Self::Wilson => "E. B. Wilson (1927). Probable inference, the law of succession, and statistical inference. Journal of the American Statistical Association 22(158), 209–212.",
        }
    }
}
